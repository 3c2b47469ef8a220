package dev.waybill.connectors.log;

import java.io.Serializable;
import java.math.BigDecimal;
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
  public String title() {
    return (type + " " + measure).strip() + (column.isEmpty() ? "" : " of " + column);
  }
}
