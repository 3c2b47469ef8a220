package dev.waybill.connectors.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Floats;
import dev.waybill.connectors.values.Integers;
import dev.waybill.connectors.values.Interval;
import dev.waybill.connectors.values.Json;
import dev.waybill.connectors.values.Texts;
import dev.waybill.connectors.values.Times;
import dev.waybill.connectors.values.Uuids;
import dev.waybill.connectors.values.ValueText;
import java.util.Optional;

/** The way from one kind of cell to one form. */
enum Encoding {
  /** The cell's bytes, or the part of them that is its text. */
  SLICE,
  PRINTED,
  INTEGER,
  DECIMAL,
  FLOAT_AS_DECIMAL,
  FLOAT,
  INTEGER_AS_FLOAT,
  DATE,
  TIME_AS_INTERVAL,
  PARSED_UUID,
  PARSED_JSON;

  /** Longer than any number or UUID, and not UTF-8. */
  private static final int MISFIT_MARK_BYTES = 17;

  private static final byte[] NEGATIVE_ZERO = {0x40};

  static Encoding of(Form form, Kind kind) {
    return switch (form) {
      case BYTES -> SLICE;
      case TEXT -> Texts.includes(kind) ? SLICE : PRINTED;
      case NUMBER ->
          kind == Kind.DECIMAL ? DECIMAL : Floats.includes(kind) ? FLOAT_AS_DECIMAL : INTEGER;
      case FLOAT -> Floats.includes(kind) ? FLOAT : INTEGER_AS_FLOAT;
      case MOMENT -> kind == Kind.DATE ? DATE : SLICE;
      case UUID -> kind == Kind.UUID ? SLICE : PARSED_UUID;
      case JSON -> PARSED_JSON;
      case INTERVAL -> kind == Kind.TIME ? TIME_AS_INTERVAL : SLICE;
    };
  }

  /** Appends the canonical cell for a cell that is not NULL. */
  void append(Row row, int cell, Kind kind, RowBuffer out) {
    switch (this) {
      case SLICE -> {
        int start = Texts.start(row, cell, kind);
        out.addCell(row.bytes(), start, Texts.end(row, cell, kind) - start);
      }
      case INTEGER -> appendLong(Integers.read(row, cell), out);
      case DECIMAL -> appendDecimal(row, cell, out);
      case FLOAT -> appendLong(Double.doubleToLongBits(Floats.read(row, cell)), out);
      case DATE -> {
        if (Times.hasTimestamp(row.int32(cell))) {
          appendLong(Times.midnight(row.int32(cell)), out);
        } else {
          row.copyCell(cell, out);
        }
      }
      default -> appendAcrossTypes(row, cell, kind, out);
    }
  }

  private void appendAcrossTypes(Row row, int cell, Kind kind, RowBuffer out) {
    switch (this) {
      case TIME_AS_INTERVAL -> Interval.read(row, cell).append(out);
      case PRINTED -> ValueText.append(row, cell, kind, out);
      case FLOAT_AS_DECIMAL -> appendShortest(Floats.read(row, cell), kind, out);
      case INTEGER_AS_FLOAT -> {
        long value = Integers.read(row, cell);
        if (Floats.holdsExactly(value)) {
          appendLong(Double.doubleToLongBits((double) value), out);
        } else {
          appendMisfit(row, cell, kind, out);
        }
      }
      case PARSED_UUID ->
          appendParsed(Uuids.parse(Texts.read(row, cell, kind)), row, cell, kind, out);
      case PARSED_JSON -> {
        Optional<String> normal = Json.normalForm(Texts.read(row, cell, kind));
        appendParsed(normal.map(text -> text.getBytes(UTF_8)), row, cell, kind, out);
      }
      default -> throw new AssertionError(this);
    }
  }

  private static void appendLong(long value, RowBuffer out) {
    out.beginCell(Long.BYTES).putLong(value);
  }

  /** Whole numbers within 64 bits take 8 bytes. All others take an odd number. */
  private static void appendDecimal(Row row, int cell, RowBuffer out) {
    byte sign = (byte) (Decimals.sign(row, cell) >> 8);
    if (Decimals.isLong(row, cell)) {
      appendLong(Decimals.toLong(row, cell), out);
    } else if (Decimals.isFinite(row, cell)) {
      int digits = Decimals.digits(row, cell);
      while (digits > 0 && Decimals.digit(row, cell, digits - 1) == 0) {
        digits--;
      }
      out.beginCell(1 + Short.BYTES + digits * Short.BYTES)
          .put(sign)
          .putShort((short) Decimals.weight(row, cell))
          .put(row.bytes(), row.offset(cell) + Decimals.HEADER_BYTES, digits * Short.BYTES);
    } else {
      out.beginCell(1).put(sign);
    }
  }

  private static void appendShortest(double value, Kind kind, RowBuffer out) {
    if (Floats.isNegativeZero(value)) {
      out.addCell(NEGATIVE_ZERO);
      return;
    }
    RowBuffer decimal = new RowBuffer(32);
    decimal.beginRow(1);
    if (Double.isFinite(value)) {
      Decimals.append(Floats.shortest(value, kind), decimal);
    } else {
      Decimals.appendSpecial(value, decimal);
    }
    appendDecimal(Row.of(decimal.array()), 0, out);
  }

  private static void appendParsed(
      Optional<byte[]> parsed, Row row, int cell, Kind kind, RowBuffer out) {
    parsed.ifPresentOrElse(out::addCell, () -> appendMisfit(row, cell, kind, out));
  }

  /** A value that cannot take the form keeps its own bytes, behind a mark no valid value has. */
  private static void appendMisfit(Row row, int cell, Kind kind, RowBuffer out) {
    int start = Texts.start(row, cell, kind);
    int length = Texts.end(row, cell, kind) - start;
    out.beginCell(MISFIT_MARK_BYTES + length)
        .putLong(-1)
        .putLong(-1)
        .put((byte) -1)
        .put(row.bytes(), start, length);
  }
}
