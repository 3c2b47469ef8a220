package dev.waybill.connectors.check;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Floats;
import dev.waybill.connectors.values.Integers;
import dev.waybill.connectors.values.Texts;
import dev.waybill.connectors.values.Times;
import dev.waybill.connectors.values.ValueText;
import dev.waybill.options.Checks;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One aggregate of one group, computed here exactly as a server's query would. */
final class Accumulator {
  private final Checks.Measure measure;
  private final Kind kind;
  private long count;
  private BigDecimal sum = BigDecimal.ZERO;

  /** The sum of the NaNs and infinities, which outweighs every other value. */
  private double special;

  /** The least or greatest cell so far; or else the first misfit, which spoils the result. */
  private @Nullable Row kept;

  Accumulator(Checks.Measure measure, Kind kind) {
    this.measure = measure;
    this.kind = kind;
  }

  /** Counts a row, whatever it holds. */
  void addRow() {
    count++;
  }

  void add(Row row, int cell) {
    if (row.isNull(cell)) {
      return;
    }
    count++;
    if (measure == Checks.Measure.COUNT || (kept != null && kept.isMisfit(0))) {
      return;
    }
    if (row.isMisfit(cell)) {
      keep(row, cell);
    } else if (measure == Checks.Measure.SUM) {
      addToSum(row, cell);
    } else if (kept == null
        || compare(row, cell, kept) * (measure == Checks.Measure.MIN ? -1 : 1) > 0) {
      keep(row, cell);
    }
  }

  /** Appends the result, as the cell that {@link Queries#aggregate} gives for it. */
  void appendTo(RowBuffer out) {
    if (measure == Checks.Measure.COUNT) {
      Cells.addInteger(count, Kind.INT64, out);
    } else if (kept != null) {
      kept.copyCell(0, out);
    } else if (count == 0) {
      out.addNull();
    } else if (special != 0) {
      Decimals.appendSpecial(special, out);
    } else {
      Decimals.append(sum, out);
    }
  }

  private void keep(Row row, int cell) {
    RowBuffer copy = new RowBuffer(32);
    copy.beginRow(1);
    row.copyCell(cell, copy);
    kept = Row.of(copy.array());
  }

  private void addToSum(Row row, int cell) {
    double unusual = special(row, cell);
    if (unusual != 0) {
      special += unusual;
    } else if (Integers.includes(kind)) {
      sum = sum.add(BigDecimal.valueOf(Integers.read(row, cell)));
    } else {
      // A float counts as the decimal that it prints as, so that the order of the rows is no
      // matter.
      sum = sum.add(new BigDecimal(ValueText.of(row, cell, kind)));
    }
  }

  /** NaN or an infinity, and 0 for any other number. */
  private double special(Row row, int cell) {
    if (kind == Kind.DECIMAL) {
      return Decimals.isFinite(row, cell) ? 0 : Decimals.special(row, cell);
    }
    double value = Floats.includes(kind) ? Floats.read(row, cell) : 0;
    return Double.isFinite(value) ? 0 : value;
  }

  /** Text goes by its bytes, and NaN is above every number. */
  private int compare(Row row, int cell, Row other) {
    return switch (kind) {
      case INT16, INT32, INT64, DATE ->
          Long.compare(Integers.read(row, cell), Integers.read(other, 0));
      case FLOAT32, FLOAT64 -> Double.compare(Floats.read(row, cell), Floats.read(other, 0));
      case DECIMAL ->
          Decimals.isFinite(row, cell) && Decimals.isFinite(other, 0)
              ? CellValues.decimal(row, cell).compareTo(CellValues.decimal(other, 0))
              : Double.compare(special(row, cell), special(other, 0));
      case TIME, TIMESTAMP, INSTANT ->
          row.int64(cell) == other.int64(0)
              ? Integer.compare(Times.nanos(row, cell), Times.nanos(other, 0))
              : Long.compare(row.int64(cell), other.int64(0));
      case TEXT, PADDED_TEXT ->
          Arrays.compareUnsigned(
              row.bytes(),
              row.offset(cell),
              Texts.end(row, cell, kind),
              other.bytes(),
              other.offset(0),
              Texts.end(other, 0, kind));
      default -> throw new IllegalArgumentException(kind + " has no order");
    };
  }
}
