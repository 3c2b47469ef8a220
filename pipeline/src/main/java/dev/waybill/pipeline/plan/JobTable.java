package dev.waybill.pipeline.plan;

import dev.waybill.connectors.TableName;
import dev.waybill.options.TableFilter;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One of a job's tables, as it is copied or compared.
 *
 * @param labels its entries' names in the job file
 * @param derived whether it is a materialized view, which needs its tables first
 */
public record JobTable(TableName name, TableName target, List<String> labels, boolean derived) {
  /** Whether a batch's pattern matches it, or one of its entries. */
  public boolean matches(Pattern pattern) {
    return TableFilter.matches(pattern, name.schema(), name.name())
        || labels.stream().anyMatch(label -> pattern.matcher(label).matches());
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
