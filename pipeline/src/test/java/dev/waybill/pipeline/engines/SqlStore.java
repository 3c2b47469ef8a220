package dev.waybill.pipeline.engines;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A database that a test reaches through its own driver. */
public record SqlStore(String url, Connector connector) implements Store {
  /** Opens a connection in auto-commit mode. */
  public interface Connector {
    Connection connect() throws SQLException;
  }

  /**
   * The real server that {@code WAYBILL_TEST_<ENGINE>_URL} names: a JDBC URL with its login, of a
   * user who may create what the engine's tests need.
   */
  public static Optional<String> realServer(String engine) {
    return Optional.ofNullable(System.getenv("WAYBILL_TEST_" + engine + "_URL"));
  }

  public SqlStore run(String... statements) {
    try (Connection connection = connector.connect()) {
      for (String statement : statements) {
        Jdbc.execute(connection, statement);
      }
      return this;
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** A query's rows in the driver's text, with | between the cells. */
  public List<String> rows(String query) {
    try (Connection connection = connector.connect()) {
      return Jdbc.list(
          connection,
          query,
          result -> {
            StringJoiner row = new StringJoiner("|");
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
              row.add(result.getString(column));
            }
            return row.toString();
          });
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  public String value(String query) {
    return rows(query).get(0);
  }

  @Override
  public List<String> contents(String table, String... columns) {
    return rows("select " + String.join(", ", columns) + " from " + table).stream()
        .sorted()
        .toList();
  }
}
