package dev.waybill.connectors.firebird;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.Relation;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.firebirdsql.gds.TransactionParameterBuffer;
import org.firebirdsql.jaybird.fb.constants.TpbItems;
import org.firebirdsql.jdbc.FirebirdConnection;

/**
 * Sets what a connection's next transactions are like. Jaybird begins one with the first statement.
 */
final class Transactions {
  private Transactions() {}

  /** Sees the last committed version of a row, and so never waits to read. */
  static void readCommitted(Connection connection, Duration lockTimeout) throws SQLException {
    TransactionParameterBuffer options =
        options(
            connection,
            TpbItems.isc_tpb_read_committed,
            TpbItems.isc_tpb_rec_version,
            TpbItems.isc_tpb_write);
    waitFor(lockTimeout, options);
    use(options, connection);
  }

  /**
   * @param shared the number of another transaction's snapshot, from Firebird 4 on
   */
  static void snapshot(Connection connection, Duration lockTimeout, OptionalLong shared)
      throws SQLException {
    TransactionParameterBuffer options =
        options(connection, TpbItems.isc_tpb_concurrency, TpbItems.isc_tpb_read);
    waitFor(lockTimeout, options);
    shared.ifPresent(number -> options.addArgument(TpbItems.isc_tpb_at_snapshot_number, number));
    use(options, connection);
  }

  /** Begins only if no open transaction has written to these tables, and then lets none do so. */
  static void keepingWritersOut(Connection connection, List<Relation> tables) throws SQLException {
    TransactionParameterBuffer options =
        options(
            connection,
            TpbItems.isc_tpb_concurrency,
            TpbItems.isc_tpb_read,
            TpbItems.isc_tpb_nowait);
    for (Relation table : tables) {
      options.addArgument(TpbItems.isc_tpb_lock_read, table.name().name().getBytes(UTF_8));
      options.addArgument(TpbItems.isc_tpb_protected);
    }
    use(options, connection);
  }

  /** Begins the transaction, and gives its number. */
  static long begin(Connection connection) throws SQLException {
    return Jdbc.one(
        connection, "select current_transaction from rdb$database", row -> row.getLong(1));
  }

  private static TransactionParameterBuffer options(Connection connection, int... items)
      throws SQLException {
    TransactionParameterBuffer options =
        connection.unwrap(FirebirdConnection.class).createTransactionParameterBuffer();
    Arrays.stream(items).forEach(options::addArgument);
    return options;
  }

  /** The server takes whole seconds, from 1 to 32767. */
  private static void waitFor(Duration timeout, TransactionParameterBuffer options) {
    options.addArgument(TpbItems.isc_tpb_wait);
    options.addArgument(
        TpbItems.isc_tpb_lock_timeout,
        (int) Math.max(1, Math.min(Short.MAX_VALUE, timeout.toSeconds())));
  }

  private static void use(TransactionParameterBuffer options, Connection connection)
      throws SQLException {
    connection.unwrap(FirebirdConnection.class).setTransactionParameters(options);
  }
}
