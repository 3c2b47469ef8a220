package dev.waybill.connectors.design;

import dev.waybill.connectors.Snapshot;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.rows.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a snapshot's tables come from. One that is not reshaped is the first store's table of the
 * same name, with its own columns.
 *
 * @param reshaped the other tables, whose columns have the target's spelling already. Each has the
 *     origins of those columns whose type is a store's own.
 */
public record Lineage(
    List<Store> stores, Map<TableName, Map<String, Origin>> reshaped, SequenceRules sequences) {

  /**
   * One database that is read.
   *
   * @param whole whether it is copied as a whole, unless patterns narrow that
   * @param reshaped its tables that reshaped ones read, under their own names
   */
  public record Store(Snapshot snapshot, boolean whole, Set<TableName> reshaped) {}

  /**
   * The source of a column's type.
   *
   * @param declared whether a table declares the type. A query's may only be an approximation.
   * @param table the one table whose {@code column} it is a plain copy of, if there is one
   */
  public record Origin(
      Snapshot store,
      String engine,
      ValueType type,
      boolean declared,
      @Nullable TableName table,
      String column) {}

  /** Without a job. */
  public static Lineage of(Snapshot snapshot) {
    return new Lineage(List.of(new Store(snapshot, true, Set.of())), Map.of(), SequenceRules.NONE);
  }

  public boolean keepsShape(TableName table) {
    return !reshaped.containsKey(table);
  }

  public Optional<Origin> origin(TableName table, String column) {
    return Optional.ofNullable(reshaped.getOrDefault(table, Map.of()).get(column));
  }
}
