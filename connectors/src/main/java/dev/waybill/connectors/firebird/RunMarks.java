package dev.waybill.connectors.firebird;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps two runs off one table by marks in their sessions' variables, which end with the
 * connection. Rows that stay uncommitted will not do: while their transaction lasts, deleted rows
 * are not collected, and Firebird checks a new foreign key against those too.
 */
final class RunMarks {
  /** A variable's value has at most 32,765 bytes. */
  private static final int MARKS_PER_VARIABLE = 1500;

  private static final int LOOKS = 5;
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

  private RunMarks() {}

  /** Marks first and looks then, so of two runs that come at once, at most one goes on. */
  static boolean take(Connection connection, List<TableName> tables) throws SQLException {
    List<String> marks = tables.stream().map(RunMarks::mark).toList();
    for (int from = 0; from < marks.size(); from += MARKS_PER_VARIABLE) {
      Jdbc.one(
          connection,
          "select rdb$set_context('USER_SESSION', ?, cast(? as varchar(32000) character set none)) from rdb$database",
          row -> row.getInt(1),
          "waybill tables " + from,
          String.join(",", marks.subList(from, Math.min(marks.size(), from + MARKS_PER_VARIABLE))));
    }
    // The server may take a moment to notice that a run was killed.
    for (int look = 1; !Collections.disjoint(ofOthers(connection), marks); look++) {
      if (look == LOOKS) {
        return false;
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
    return true;
  }

  private static String mark(TableName table) {
    return Long.toHexString(
        UUID.nameUUIDFromBytes(table.name().getBytes(UTF_8)).getMostSignificantBits());
  }

  /** A transaction sees the monitoring tables as they were when it first looked. */
  private static Set<String> ofOthers(Connection connection) throws SQLException {
    Set<String> marks = new HashSet<>();
    Jdbc.each(
        connection,
        """
        select mon$variable_value from mon$context_variables
        where mon$attachment_id <> current_connection and mon$variable_name starting with 'waybill tables '
        """,
        row -> marks.addAll(List.of(row.getString(1).split(","))));
    connection.commit();
    return marks;
  }
}
