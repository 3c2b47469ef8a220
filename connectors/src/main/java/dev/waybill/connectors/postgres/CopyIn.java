package dev.waybill.connectors.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.postgresql.PGConnection;

/** Writes packed rows with binary COPY. */
final class CopyIn {
  private static final byte[] HEADER =
      HexFormat.of().parseHex("5047434f50590aff0d0a000000000000000000");
  private static final byte[] TRAILER = {-1, -1};
  // The server holds each message whole.
  private static final int MESSAGE_BYTES = 128 << 10;

  private CopyIn() {}

  /** Returns the number of rows that the table gained. */
  static long write(
      Connection connection, TableName table, List<Field> fields, byte[] rows, int from, int to)
      throws SQLException {
    String columns = fields.stream().map(Field::sql).collect(joining(", "));
    if (!needsTemporaryTable(fields)) {
      String list = fields.isEmpty() ? "" : " (" + columns + ")";
      return copy(connection, Sql.quote(table) + list, rows, from, to);
    }
    // Binary COPY cannot take a cell as text, so such cells are parsed on their way out of a
    // temporary table.
    Map<String, String> typeNames = typeNames(connection, table);
    StringJoiner holding = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    for (Field field : fields) {
      ValueType type = field.type();
      boolean text = type.kind() == Kind.NATIVE_TEXT;
      holding.add(text ? "null::text as " + field.sql() : field.sql());
      String name = requireNonNull(typeNames.get(field.name()));
      values.add(text ? FieldSql.fromText(field.sql(), type.named(name)) : field.sql());
    }
    Jdbc.execute(
        connection,
        "create temporary table waybill_rows as select %s from %s with no data"
            .formatted(holding, Sql.quote(table)));
    copy(connection, "pg_temp.waybill_rows", rows, from, to);
    long inserted =
        Jdbc.update(
            connection,
            "insert into %s (%s) overriding system value select %s from pg_temp.waybill_rows"
                .formatted(Sql.quote(table), columns, values));
    Jdbc.execute(connection, "drop table pg_temp.waybill_rows");
    return inserted;
  }

  static boolean needsTemporaryTable(List<Field> fields) {
    return fields.stream().anyMatch(field -> field.type().kind() == Kind.NATIVE_TEXT);
  }

  /** A table that the run created was planned with its source's type names. */
  private static Map<String, String> typeNames(Connection connection, TableName table)
      throws SQLException {
    String query =
        "select attname, format_type(atttypid, atttypmod) from pg_attribute where attrelid = ?::regclass and not attisdropped";
    return Jdbc.list(
            connection,
            query,
            row -> Map.entry(row.getString(1), row.getString(2)),
            Sql.quote(table))
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static long copy(Connection connection, String destination, byte[] rows, int from, int to)
      throws SQLException {
    var copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("copy " + destination + " from stdin (format binary)");
    copy.writeToCopy(HEADER, 0, HEADER.length);
    for (int at = from; at < to; at += MESSAGE_BYTES) {
      copy.writeToCopy(rows, at, Math.min(MESSAGE_BYTES, to - at));
    }
    copy.writeToCopy(TRAILER, 0, TRAILER.length);
    return copy.endCopy();
  }
}
