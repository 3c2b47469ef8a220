package dev.waybill.connectors.mysql;

import dev.waybill.connectors.design.Naming;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a run must know about its server.
 *
 * @param version as 101106 for 10.11.6
 * @param lowersNames whether it stores the names of tables in lower case
 * @param longestPacket the bytes of the longest statement that it takes
 */
record Server(boolean mariadb, int version, boolean lowersNames, long longestPacket) {
  private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+)");

  static Server of(Connection connection) throws SQLException {
    return Jdbc.one(
        connection,
        "select version(), @@lower_case_table_names = 1, @@max_allowed_packet",
        row ->
            new Server(
                row.getString(1).contains("MariaDB"),
                number(row.getString(1)),
                row.getBoolean(2),
                row.getLong(3)));
  }

  private static int number(String version) {
    Matcher parts = VERSION.matcher(version);
    int number = 0;
    for (int part = parts.lookingAt() ? 1 : 4; part <= 3; part++) {
      number = number * 100 + Integer.parseInt(parts.group(part));
    }
    return number;
  }

  /** What tells the server at the other end of a connection from all others. */
  static String identity(Connection connection) throws SQLException {
    return Jdbc.list(
            connection,
            """
            show global variables where variable_name in
              ('datadir', 'hostname', 'port', 'server_id', 'server_uuid')
            """,
            row -> row.getString(2))
        .toString();
  }

  static int spareConnections(Connection connection) throws SQLException {
    long connected =
        Jdbc.one(connection, "show global status like 'Threads_connected'", row -> row.getLong(2));
    return Jdbc.one(
        connection,
        "select @@max_connections, @@max_user_connections",
        row ->
            (int)
                Math.min(
                    row.getLong(1) - connected,
                    row.getLong(2) > 0 ? row.getLong(2) - 1 : Integer.MAX_VALUE));
  }

  boolean isSupported() {
    return version >= (mariadb ? 100500 : 80017);
  }

  /** Since 10.11 at the latest, MariaDB shows a table's triggers to whoever may write to it. */
  boolean hidesTriggers() {
    return !mariadb || version < 101100;
  }

  /** Under it, only equal strings are equal, and trailing spaces count. */
  String exactCollation() {
    return mariadb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
  }

  Naming naming() {
    return new Naming(
        mariadb ? "mariadb" : "mysql", "", false, Naming.Case.IGNORED, 64, lowersNames);
  }
}
