package dev.waybill.connectors.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.ProxyConnection;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Failure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One endpoint's connection budget. Every use of a connection is a transaction. */
final class Connections implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);
  private static final String READ_COMMITTED = "set transaction isolation level read committed";

  private final Endpoint endpoint;
  private final DataSource driver;
  private final HikariDataSource pool;
  private final Errors errors;
  // The pool's own timeout is for a server that is down. Waiting for a turn is bounded by the
  // timeouts of the work that has the connections.
  private final Semaphore turns;
  private final Set<Session> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  /** Work in a transaction. */
  interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  /** Work in a transaction that gives no result. */
  interface Action {
    void run(Connection connection) throws SQLException;
  }

  Connections(Endpoint endpoint) {
    this.endpoint = endpoint;
    this.driver = Driver.dataSource(endpoint);
    this.errors = new Errors(endpoint, driver);
    this.turns = new Semaphore(endpoint.connections(), true);
    HikariConfig config = new HikariConfig();
    config.setDataSource(driver);
    config.setMaximumPoolSize(endpoint.connections());
    config.setMinimumIdle(0);
    config.setInitializationFailTimeout(-1);
    config.setConnectionTimeout(10_000);
    config.setAutoCommit(false);
    this.pool = new HikariDataSource(config);
  }

  Endpoint endpoint() {
    return endpoint;
  }

  /** Commits the work, repeating it on a new connection while it fails in passing. */
  <T> T call(Work<T> work) {
    return Failure.retrying(
        () -> {
          try (Session session = borrow(READ_COMMITTED)) {
            return session.call(
                connection -> {
                  T result = work.run(connection);
                  connection.commit();
                  return result;
                });
          }
        });
  }

  void run(Action action) {
    call(
        connection -> {
          action.run(connection);
          return true;
        });
  }

  /** A transaction on a pooled connection, opened with the given {@code SET TRANSACTION}. */
  Session borrow(String opening) {
    turns.acquireUninterruptibly();
    try {
      return begin(pool, turns::release, opening);
    } catch (SQLException e) {
      turns.release();
      throw explain(e.getCause() instanceof SQLException cause ? cause : e);
    }
  }

  /** A transaction outside the budget, for holding a snapshot or locks. */
  Session dedicated(String opening) {
    try {
      return begin(driver, () -> {}, opening);
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  Session dedicated() {
    return dedicated(READ_COMMITTED);
  }

  private Session begin(DataSource from, Runnable afterClose, String opening) throws SQLException {
    Session session = new Session(from.getConnection(), afterClose);
    boolean begun = false;
    try {
      session.run(connection -> pin(connection, opening));
      begun = true;
      return session;
    } finally {
      if (!begun) {
        session.discard();
      }
    }
  }

  private void pin(Connection connection, String opening) throws SQLException {
    connection.setAutoCommit(false);
    String settings = SessionSettings.sql(endpoint.lockTimeout());
    if (connection.getMetaData().getDatabaseMajorVersion() >= 17) {
      settings += "; set local transaction_timeout = 0";
    }
    // These statements take no lock, so a long wait means that a pooler has no backend for us.
    int usual = connection.getNetworkTimeout();
    connection.setNetworkTimeout(Runnable::run, (int) endpoint.lockTimeout().toMillis());
    Sql.execute(connection, opening + "; " + settings);
    connection.setNetworkTimeout(Runnable::run, usual);
  }

  Failure explain(SQLException e) {
    return closed ? new Failure("The run was stopped.") : errors.explain(e);
  }

  @Override
  public void close() {
    closed = true;
    List.copyOf(open).forEach(Session::abort);
    pool.close();
  }

  /** An open transaction. Closing it rolls back what was not committed. */
  final class Session implements AutoCloseable {
    private final Connection connection;
    private final Runnable afterClose;
    private volatile boolean busy;

    private Session(Connection connection, Runnable afterClose) {
      this.connection = connection;
      this.afterClose = afterClose;
      open.add(this);
    }

    Connection connection() {
      return connection;
    }

    <T> T call(Work<T> work) {
      try {
        busy = true;
        T result = work.run(connection);
        busy = false;
        return result;
      } catch (SQLException e) {
        throw explain(e);
      }
    }

    void run(Action action) {
      call(
          connection -> {
            action.run(connection);
            return true;
          });
    }

    /**
     * A connection that is mid-statement or has failed may hold unread messages: never reuse it.
     */
    void discard() {
      if (!open.contains(this)) {
        return;
      }
      abort();
      if (connection instanceof ProxyConnection) {
        pool.evictConnection(connection);
      }
      end();
    }

    private void abort() {
      try {
        Connection physical = (Connection) connection.unwrap(PGConnection.class);
        if (closed && busy) {
          physical.unwrap(PGConnection.class).cancelQuery();
        }
        physical.abort(Runnable::run);
      } catch (SQLException e) {
        LOG.debug("The connection was closed already", e);
      }
    }

    @Override
    public void close() {
      if (busy) {
        discard();
      } else {
        end();
      }
    }

    private void end() {
      if (open.remove(this)) {
        try {
          connection.close();
        } catch (SQLException e) {
          LOG.debug("The connection was closed already", e);
        } finally {
          afterClose.run();
        }
      }
    }
  }
}
