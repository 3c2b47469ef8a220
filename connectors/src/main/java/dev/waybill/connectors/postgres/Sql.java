package dev.waybill.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;

/** Quotes text for PostgreSQL. */
public final class Sql {
  private Sql() {}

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

  public static List<String> strings(ResultSet row, String column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }
}
