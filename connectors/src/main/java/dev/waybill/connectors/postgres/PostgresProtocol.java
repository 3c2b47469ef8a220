package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.jdbc.Protocol;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.postgresql.PGConnection;

/** Opens transactions with their settings pinned, so that none outlives one. */
final class PostgresProtocol implements Protocol {
  private static final String READ_COMMITTED = "set transaction isolation level read committed";

  private final Endpoint endpoint;
  private final DataSource driver;
  private final Errors errors;

  PostgresProtocol(Endpoint endpoint) {
    this.endpoint = endpoint;
    this.driver = Driver.dataSource(endpoint);
    this.errors = new Errors(endpoint, driver);
  }

  @Override
  public Connection connect() throws SQLException {
    return driver.getConnection();
  }

  @Override
  public void begin(Connection connection, String opening) throws SQLException {
    connection.setAutoCommit(false);
    String settings = SessionSettings.sql(endpoint.lockTimeout());
    if (connection.getMetaData().getDatabaseMajorVersion() >= 17) {
      settings += "; set local transaction_timeout = 0";
    }
    // These statements take no lock, so a long wait means that a pooler has no backend for us.
    int usual = connection.getNetworkTimeout();
    connection.setNetworkTimeout(Runnable::run, (int) endpoint.lockTimeout().toMillis());
    Jdbc.execute(connection, (opening.isEmpty() ? READ_COMMITTED : opening) + "; " + settings);
    connection.setNetworkTimeout(Runnable::run, usual);
  }

  @Override
  public void abort(Connection connection, boolean cancel) throws SQLException {
    if (cancel) {
      connection.unwrap(PGConnection.class).cancelQuery();
    }
    connection.abort(Runnable::run);
  }

  @Override
  public Failure explain(SQLException e) {
    return errors.explain(e);
  }
}
