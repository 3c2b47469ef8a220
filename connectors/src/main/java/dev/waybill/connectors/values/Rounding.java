package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.options.ValueRule;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Pattern;

/** The rule that rounds numbers: half away from zero, or to the nearest float. */
final class Rounding {
  private static final Pattern FRACTION = Pattern.compile(" *[-+]?\\d{0,19}\\.\\d+ *");

  private Rounding() {}

  static boolean mayBeNeeded(ValueType source, ValueType target) {
    if (Floats.includes(target.kind())) {
      return source.kind() != target.kind() && source.kind() != Kind.FLOAT32;
    }
    boolean fixed =
        Integers.includes(source.kind()) || (source.kind() == Kind.DECIMAL && source.isLimited());
    return (target.kind() != Kind.DECIMAL || target.isLimited())
        && !(fixed && source.scale() <= target.scale());
  }

  /** Whether the target would hold this number if it were rounded. */
  static boolean helps(Row row, int cell, ValueType source, ValueType target) {
    Optional<Adjustment> rounding = Adjustment.of(ValueRule.Sort.ROUND, "", source, target);
    if (rounding.isEmpty()) {
      return false;
    }
    RowBuffer rounded = new RowBuffer(32);
    rounded.beginRow(1);
    rounding.get().append(row, cell, rounded);
    Row result = Row.of(rounded.toByteArray());
    return result.hasValue(0)
        && Conversion.between(rounding.get().to(), target).orElseThrow().append(result, 0, rounded);
  }

  /** For a misfit among integers, such as 2.5. False if it is none that rounds to one. */
  static boolean appendWhole(Row row, int cell, Kind to, RowBuffer out) {
    return Integers.includes(to)
        && FRACTION.matcher(row.misfitText(cell)).matches()
        && ValueParser.append(
            new BigDecimal(row.misfitText(cell).strip())
                .setScale(0, RoundingMode.HALF_UP)
                .toString(),
            to,
            out);
  }

  /** Appends the cell, and says whether its value changed. */
  static boolean append(Row row, int cell, Kind from, Kind to, int digits, RowBuffer out) {
    if (from == Kind.DECIMAL && to == Kind.DECIMAL && Decimals.leastScale(row, cell) <= digits) {
      row.copyCell(cell, out);
      return false;
    }
    String text = ValueText.of(row, cell, from);
    if (text.equals("NaN")
        || text.endsWith("Infinity")
        || (text.equals("-0") && Floats.includes(to))) {
      Cells.addParsed(text, to, out);
      return false;
    }
    BigDecimal exact = new BigDecimal(text);
    if (to == Kind.DECIMAL) {
      BigDecimal rounded =
          exact.scale() > digits ? exact.setScale(digits, RoundingMode.HALF_UP) : exact;
      Decimals.append(rounded, out);
      return rounded.compareTo(exact) != 0 || text.equals("-0");
    }
    double nearest = Floats.nearest(exact, to);
    if (!Double.isFinite(nearest)) {
      out.addMisfit(Misfit.OTHER_TYPE, text);
      return false;
    }
    Floats.append(nearest, to, out);
    if (Floats.includes(from)) {
      return nearest != Floats.read(row, cell);
    }
    // As in a proof, a float equals a decimal by its shortest text, and an integer by its value.
    BigDecimal kept = from == Kind.DECIMAL ? Floats.shortest(nearest, to) : new BigDecimal(nearest);
    return kept.compareTo(exact) != 0;
  }
}
