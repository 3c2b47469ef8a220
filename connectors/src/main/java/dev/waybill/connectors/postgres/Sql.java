package dev.waybill.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Quotes text for PostgreSQL, and runs statements. */
public final class Sql {
  private Sql() {}

  /** Makes a value of the current row of a result. */
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  public static String quote(TableName table) {
    return quote(table.schema()) + "." + quote(table.name());
  }

  /** A string constant. Every transaction has standard_conforming_strings on. */
  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** An INSERT of these columns from what follows FROM. Identity columns take the values given. */
  static String insert(TableName table, List<Field> fields, String from) {
    String columns = fields.stream().map(Field::sql).collect(joining(", "));
    return "insert into %s %s overriding system value select %s from %s"
        .formatted(quote(table), fields.isEmpty() ? "" : "(" + columns + ")", columns, from);
  }

  /** Changes that run in order, with all foreign keys checked only after the last. */
  static String asOneStatement(List<String> changes) {
    StringJoiner steps = new StringJoiner(", ", "with ", " ");
    StringJoiner counts = new StringJoiner(" union all ");
    for (int i = 0; i < changes.size(); i++) {
      steps.add("change" + i + " as (" + changes.get(i) + " returning 1)");
      counts.add("select count(*) from change" + i);
    }
    return steps + counts.toString() + "; set constraints all immediate";
  }

  /** Runs one or more statements in one round trip. They may hold {@code ?} and braces. */
  public static void execute(Connection connection, String statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(statements);
    }
  }

  /** Runs a query. Java arrays of primitives or strings bind as SQL arrays. */
  public static <T> List<T> list(
      Connection connection, String query, Reader<T> reader, @Nullable Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query);
        ResultSet rows = bind(statement, parameters).executeQuery()) {
      List<T> values = new ArrayList<>();
      while (rows.next()) {
        values.add(reader.read(rows));
      }
      return values;
    }
  }

  /** Runs a query that always gives one row. */
  public static <T> T one(
      Connection connection, String query, Reader<T> reader, @Nullable Object... parameters)
      throws SQLException {
    return list(connection, query, reader, parameters).get(0);
  }

  /** Runs one statement and says how many rows it changed. */
  public static long update(Connection connection, String sql, @Nullable Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return bind(statement, parameters).executeLargeUpdate();
    }
  }

  public static List<String> strings(ResultSet row, String column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }
}
