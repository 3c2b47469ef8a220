package dev.waybill.connectors.mysql;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.jdbc.Jdbc;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Runs the queries that describe some tables. */
record Catalog(Connection connection, Designs into) {
  /** Does something with a row about one of the tables. */
  interface Visitor {
    void visit(Designs.Builder table, ResultSet row) throws SQLException;
  }

  /**
   * The query's first column is a table's name, and {@code {x}} is a condition on the column x that
   * holds it. Given one name, MariaDB opens that table's file alone.
   */
  void each(String query, Visitor visitor) throws SQLException {
    Object[] only =
        into.tables().size() == 1
            ? new Object[] {into.tables().iterator().next().name()}
            : new Object[0];
    Jdbc.each(
        connection,
        query.replaceAll("\\{(.+)}", only.length == 0 ? "true" : "$1 = ?"),
        row -> {
          if (into.tables().contains(table(row))) {
            visitor.visit(into.of(table(row)), row);
          }
        },
        only);
  }

  static TableName table(ResultSet row) throws SQLException {
    return MysqlDictionary.name(row.getString(1));
  }

  static String text(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getString(column), "");
  }

  /** An unsigned counter, as far as 64 signed bits reach. NULL is one that was never used. */
  static long capped(ResultSet row, int column) throws SQLException {
    return requireNonNullElse(row.getBigDecimal(column), BigDecimal.ONE)
        .min(BigDecimal.valueOf(Long.MAX_VALUE))
        .longValue();
  }
}
