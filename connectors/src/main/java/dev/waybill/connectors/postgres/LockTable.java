package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;

/** The server's shared lock table, which thousands of tables can fill for everyone. */
final class LockTable {
  private LockTable() {}

  static void requireRoom(Connection connection, Endpoint endpoint, long locks)
      throws SQLException {
    long[] settings =
        Jdbc.one(
            connection,
            """
            select current_setting('max_locks_per_transaction')::int,
                   current_setting('max_connections')::int
                     + current_setting('max_prepared_transactions')::int
            """,
            row -> new long[] {row.getLong(1), row.getLong(2)});
    if (locks > settings[0] * settings[1]) {
      throw new Failure(
          "These tables need about %d locks in %s, which has room for %d. Raise max_locks_per_transaction to %d, or take fewer tables with --include."
              .formatted(locks, endpoint, settings[0] * settings[1], 2 * locks / settings[1] + 1));
    }
  }
}
