package dev.waybill.connectors.oracle;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Runs dictionary queries about some tables: one for each schema, or for each of a few tables. */
record Scope(Connection connection, Collection<TableName> tables) {
  private static final int FEW = 3;

  /** Takes a row about one of the tables. */
  interface Visitor {
    void visit(TableName table, ResultSet row) throws SQLException;
  }

  /**
   * Runs a query whose first column is a table's name.
   *
   * @param query has {@code {OWNER, TABLE}} where it is to be narrowed by those two columns
   */
  void each(String query, Visitor visitor) throws SQLException {
    Set<TableName> wanted = Set.copyOf(tables);
    boolean singly = wanted.size() <= FEW;
    String sql = query.replaceFirst("\\{(\\S+), (\\S+)}", singly ? "$1 = ? and $2 = ?" : "$1 = ?");
    for (List<String> parameters :
        tables.stream()
            .map(table -> singly ? List.of(table.schema(), table.name()) : List.of(table.schema()))
            .distinct()
            .toList()) {
      Jdbc.each(
          connection,
          sql,
          row -> {
            TableName table = new TableName(parameters.get(0), row.getString(1));
            if (wanted.contains(table)) {
              visitor.visit(table, row);
            }
          },
          parameters.toArray());
    }
  }
}
