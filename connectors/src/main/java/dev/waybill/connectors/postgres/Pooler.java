package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.jdbc.Connections;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.postgresql.PGConnection;

/** A pooler between us and the server, whose limit the server's catalog does not show. */
final class Pooler {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);
  // The snapshot's and the run locks' transactions.
  private static final int HOLDERS = 2;

  private Pooler() {}

  /** How many of the server's spare connections can be had, counting this open one. */
  static int limit(int spare, Connection open, Endpoint endpoint) throws SQLException {
    // A pooler makes up the process id that it gives a client at login.
    int backend = Jdbc.one(open, "select pg_backend_pid()", row -> row.getInt(1));
    if (backend == open.unwrap(PGConnection.class).getBackendPID()) {
      return spare;
    }
    Duration wait = Collections.min(List.of(LONGEST_WAIT, endpoint.lockTimeout()));
    int granted = 1;
    Endpoint impatient =
        new Endpoint(
            endpoint.run(), endpoint.role(), endpoint.address(), 1, endpoint.bufferBytes(), wait);
    try (Connections trial = new Connections(impatient, new PostgresProtocol(impatient))) {
      for (; granted < Math.min(spare, endpoint.connections() + HOLDERS); granted++) {
        trial.dedicated();
      }
      return spare;
    } catch (Failure exhausted) {
      return granted;
    }
  }
}
