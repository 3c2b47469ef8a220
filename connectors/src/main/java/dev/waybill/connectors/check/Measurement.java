package dev.waybill.connectors.check;

import dev.waybill.connectors.Excerpt;
import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.proof.Tolerance;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One side's aggregate. Where it is a number or a time, it is exactly {@code amount / divisor}.
 *
 * @param scalable whether a percentage of it means anything
 * @param known false where there is no result, which then equals nothing
 */
record Measurement(
    @Nullable String text,
    @Nullable BigDecimal amount,
    long divisor,
    boolean scalable,
    boolean known) {
  static final Measurement ABSENT = unknown("no such group");
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  private static Measurement unknown(String why) {
    return new Measurement(why, null, 1, false, false);
  }

  static Measurement of(Row row, int cell, ValueType type) {
    if (row.isMisfit(cell)) {
      return unknown(
          "none, as '%s' %s"
              .formatted(ValueText.brief(row, cell, type), row.misfit(cell).reason()));
    }
    String text = ValueText.of(row, cell, type);
    if (text != null && type.kind() == Kind.PADDED_TEXT) {
      text = text.replaceFirst(" +$", "");
    }
    return new Measurement(
        text, Tolerance.magnitude(row, cell, type).orElse(null), 1, type.kind().isNumber(), true);
  }

  Measurement dividedBy(long count) {
    if (amount == null) {
      return this;
    }
    BigDecimal shown = amount.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
    return new Measurement(shown.stripTrailingZeros().toPlainString(), amount, count, true, true);
  }

  /** Two measurements side by side. */
  record Compared(
      Measurement source,
      Measurement target,
      @Nullable BigDecimal difference,
      @Nullable BigDecimal percent,
      BigDecimal threshold,
      boolean passed) {
    CheckResult result(String table, String column, String measure, String group) {
      return new CheckResult(
          table,
          "column",
          column,
          measure,
          group,
          Excerpt.of(source.text, 0, 2000),
          Excerpt.of(target.text, 0, 2000),
          difference,
          percent,
          threshold,
          passed);
    }
  }

  /** The percentage is of the source, or of the target where the source is 0. */
  static Compared compare(Measurement source, Measurement target, BigDecimal threshold) {
    if (source.amount == null || target.amount == null) {
      boolean equal = source.known && target.known && Objects.equals(source.text, target.text);
      return new Compared(source, target, null, null, threshold, equal);
    }
    // Over a common denominator, so that nothing is rounded before it is judged.
    BigDecimal from = source.amount.multiply(BigDecimal.valueOf(target.divisor));
    BigDecimal to = target.amount.multiply(BigDecimal.valueOf(source.divisor));
    BigDecimal gap = to.subtract(from);
    BigDecimal denominator =
        BigDecimal.valueOf(source.divisor).multiply(BigDecimal.valueOf(target.divisor));
    BigDecimal difference =
        denominator.compareTo(BigDecimal.ONE) == 0
            ? gap
            : gap.divide(denominator, MathContext.DECIMAL128);
    if (gap.signum() == 0 || !source.scalable) {
      return new Compared(
          source,
          target,
          difference,
          source.scalable ? BigDecimal.ZERO : null,
          threshold,
          gap.signum() == 0);
    }
    BigDecimal base = (from.signum() == 0 ? to : from).abs();
    boolean passed = gap.abs().multiply(HUNDRED).compareTo(threshold.multiply(base)) <= 0;
    return new Compared(
        source,
        target,
        difference,
        gap.multiply(HUNDRED).divide(base, MathContext.DECIMAL64),
        threshold,
        passed);
  }
}
