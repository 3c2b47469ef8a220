package dev.waybill.connectors.log;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One check that is not row by row.
 *
 * @param type column, schema, foreign key or sequence
 * @param measure what was measured, such as sum or type
 * @param group the group's values, or empty
 * @param threshold the difference allowed, in percent of the source
 */
public record CheckResult(
    String table,
    String type,
    String column,
    String measure,
    String group,
    @Nullable String source,
    @Nullable String target,
    @Nullable BigDecimal difference,
    @Nullable BigDecimal percent,
    @Nullable BigDecimal threshold,
    boolean passed)
    implements Serializable {
  /** A check that passes if its two values are the same text. */
  public static CheckResult of(
      String table,
      String type,
      String column,
      String measure,
      @Nullable String source,
      @Nullable String target) {
    return new CheckResult(
        table,
        type,
        column,
        measure,
        "",
        source,
        target,
        null,
        null,
        null,
        Objects.equals(source, target));
  }

  public CheckResult passing(boolean verdict) {
    return new CheckResult(
        table,
        type,
        column,
        measure,
        group,
        source,
        target,
        difference,
        percent,
        threshold,
        verdict);
  }

  public String title() {
    return (type.equals("column") ? measure : type + " " + measure)
        + (column.isEmpty() ? "" : " of " + column);
  }
}
