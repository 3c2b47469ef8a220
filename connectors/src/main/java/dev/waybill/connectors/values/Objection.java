package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.options.ValueRule.Sort;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why a column cannot hold a value.
 *
 * @param reason to follow "it", as in "is too long"
 * @param rule what would let the value through, changed
 * @param wider a type that would hold it as it is
 */
public record Objection(String reason, @Nullable Sort rule, String wider) implements Serializable {
  private static final Set<Sort> LOSSES = EnumSet.of(Sort.ROUND, Sort.CUT_FRACTION, Sort.CUT_TIME);
  private static final Objection TIME_OF_DAY =
      new Objection("has a time of day", Sort.CUT_TIME, "timestamp");

  /** Whether the column would take the value less some of its digits, as servers do unasked. */
  public boolean isLoss() {
    return rule != null && LOSSES.contains(rule);
  }

  /** The settings that resolve it. */
  public String remedy(String column) {
    String change = wider.isEmpty() ? "" : "change the target column to " + wider;
    if (rule == null) {
      return change.isEmpty() ? "fix the value" : change;
    }
    return "add --rule " + column + "=" + rule.usage() + (change.isEmpty() ? "" : ", or " + change);
  }

  static Objection to(Gap gap, Kind kind) {
    Sort rule = gap.remedy().orElse(null);
    return new Objection(
        gap.reason(),
        rule,
        rule != null
            ? ""
            : Texts.includes(kind) || kind == Kind.BYTES ? "a wider type" : "a wider type or text");
  }

  static Objection toMisfit(Row row, int cell, Kind from, Kind column) {
    Misfit misfit = row.misfit(cell);
    if (misfit == Misfit.FAILED) {
      return new Objection(misfit.reason() + ": " + row.misfitText(cell), null, "");
    }
    Sort rule = misfit == Misfit.ZERO_DATE ? Sort.ZERO_DATE_AS_NULL : Sort.INVALID_AS_NULL;
    if (misfit == Misfit.OTHER_TYPE
        && column.isMoment()
        && row.misfitText(cell).matches("-?\\d+(\\.\\d+)?")) {
      return new Objection("is a number, whose unit as a time is not known", Sort.EPOCH, "text");
    }
    if (column == Kind.DATE
        && misfit == Misfit.OTHER_TYPE
        && TimeAdjustments.dayOf(row.misfitText(cell)).isPresent()) {
      return TIME_OF_DAY;
    }
    if (Integers.includes(from) && Rounding.appendWhole(row, cell, column, new RowBuffer(16))) {
      return new Objection("has more digits than the column keeps", Sort.ROUND, "a decimal type");
    }
    if (row.misfitText(cell).isEmpty()) {
      return new Objection("is an empty string", Sort.EMPTY_AS_NULL, "text");
    }
    return new Objection(misfit.reason(), rule, misfit.isText() ? "text" : "");
  }

  /** For a value that its {@link Conversion} refused. */
  static Objection toConversion(Row row, int cell, ValueType from, ValueType to) {
    return switch (to.kind()) {
      case JSON -> new Objection("is not JSON", null, "text");
      case JSONB ->
          new Objection(
              "is not JSON, repeats a key or has an escape that jsonb lacks",
              null,
              from.kind() == Kind.JSON ? "json" : "text");
      case UUID -> new Objection("is not a UUID", null, "text");
      case TEXT, PADDED_TEXT ->
          new Objection(
              isPadded(row, cell, from, to)
                  ? "ends in a space, which a fixed width would lose"
                  : "is too long",
              null,
              "text");
      case DATE -> TIME_OF_DAY;
      case TIME, TIMESTAMP, INSTANT, INTERVAL ->
          from.kind() == Kind.DATE || Times.fits(row, cell, to.fractionDigits())
              ? new Objection("is out of range", null, from.name())
              : new Objection(
                  "has a finer fraction of a second",
                  Sort.CUT_FRACTION,
                  Times.nanos(row, cell) == 0 ? from.name() : "text");
      default ->
          Rounding.helps(row, cell, from, to)
              ? new Objection("has more digits than the column keeps", Sort.ROUND, from.name())
              : new Objection("is out of range", null, from.name());
    };
  }

  private static boolean isPadded(Row row, int cell, ValueType from, ValueType to) {
    return to.kind() == Kind.PADDED_TEXT
        && from.kind() == Kind.TEXT
        && Gaps.Plain.TRAILING_SPACE.swallows(row, cell, Kind.TEXT);
  }
}
