package dev.waybill.connectors.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Values as PostgreSQL prints them, in UTC and ISO style. A native binary form shows as hex. */
public final class ValueText {
  private static final int BRIEF_CHARACTERS = 60;

  private ValueText() {}

  public static @Nullable String of(Row row, int cell, ValueType type) {
    return row.isNull(cell) ? null : of(row, cell, type.kind());
  }

  /** The text of a cell that is not NULL. */
  public static String of(Row row, int cell, Kind kind) {
    return row.isMisfit(cell) ? row.misfitText(cell) : text(row, cell, kind, row.length(cell));
  }

  /** Appends that text as a cell. Numbers other than floats, dates and times make no object. */
  public static void append(Row row, int cell, Kind kind, RowBuffer out) {
    if (row.hasValue(cell) && Printer.prints(kind)) {
      int at = out.openCell(Printer.mostBytes(row, cell, kind));
      out.closeCell(Printer.print(row, cell, kind, out.array(), at));
    } else {
      out.addCell(of(row, cell, kind).getBytes(UTF_8));
    }
  }

  /** The start of a value's text, for a message. A large value is not decoded whole. */
  public static String brief(Row row, int cell, ValueType type) {
    if (row.isNull(cell)) {
      return "NULL";
    }
    // Enough for one character more than is shown, at four bytes each.
    int length = Math.min(row.length(cell), 4 * (BRIEF_CHARACTERS + 2));
    String text =
        (row.isMisfit(cell) ? row.misfitText(cell) : text(row, cell, type.kind(), length))
            .replace("\0", "\\0");
    return text.codePointCount(0, text.length()) <= BRIEF_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, BRIEF_CHARACTERS)) + "...";
  }

  private static String text(Row row, int cell, Kind kind, int length) {
    byte[] bytes = row.bytes();
    int offset = row.offset(cell);
    return switch (kind) {
      case BOOLEAN, INT16, INT32, INT64, DECIMAL, UUID, DATE, TIME, TIMESTAMP, INSTANT ->
          Printer.text(row, cell, kind);
      case FLOAT32, FLOAT64 -> Floats.text(Floats.read(row, cell), kind);

      case TEXT, PADDED_TEXT, JSON, NATIVE_TEXT -> new String(bytes, offset, length, UTF_8);
      case JSONB -> new String(bytes, offset + 1, length - 1, UTF_8);
      case BYTES, NATIVE, UNMAPPED ->
          "\\x" + HexFormat.of().formatHex(bytes, offset, offset + length);
      case INTERVAL -> Interval.read(row, cell).toString();
    };
  }
}
