package dev.waybill.pipeline.plan;

import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.options.ColumnName;
import org.jspecify.annotations.Nullable;

/**
 * A source table with its place in the target.
 *
 * @param existing the target's table, unless it lacks one
 */
record Unit(Table source, TableName target, @Nullable Table existing) {
  boolean has(ColumnName name) {
    return source.columns().stream().anyMatch(column -> name.names(name(), column.name()));
  }

  String name() {
    return source.name().toString();
  }
}
