package dev.waybill.connectors.jdbc;

import dev.waybill.connectors.Relation;
import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.design.Sequence;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An engine's catalog, as a user with SELECT alone sees it. No method costs a query per table if
 * the engine can help it.
 */
public interface Dictionary {
  /** Every table and view outside the engine's own, with what stands in the way of reading it. */
  List<Relation> relations(Connection connection) throws SQLException;

  /**
   * Tells {@code into} about its tables' columns, defaults, counters, indexes, keys and leftovers.
   */
  void describe(Connection connection, Designs into) throws SQLException;

  /**
   * For an engine whose values need not fit their columns' declarations: the source table with the
   * types that its values do fit.
   *
   * @param existing the target's table, if it has one
   */
  default Table fit(Connection connection, Table table, @Nullable Table existing)
      throws SQLException {
    return table;
  }

  /** Estimates, for the tables that have any. Too low an estimate costs balance, never rows. */
  Map<TableName, Size> sizes(Connection connection, List<TableName> tables) throws SQLException;

  default List<Sequence> sequences(Connection connection) throws SQLException {
    return List.of();
  }

  /**
   * Routines and the like, each as a noun phrase such as "procedure reorder". Views are not among
   * them.
   */
  default List<String> leftBehind(Connection connection) throws SQLException {
    return List.of();
  }

  /** The names of indexes and constraints, which a new one must not take. */
  List<String> takenNames(Connection connection) throws SQLException;

  /** The schemas that exist, for an engine that has any. */
  default List<String> schemas(Connection connection) throws SQLException {
    return List.of();
  }

  /** A table's rows, and the bytes that their values take. */
  record Size(long bytes, long rows) {}
}
