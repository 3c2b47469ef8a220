package dev.waybill.connectors.postgres;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A database on a test server, as one role sees it. */
public record TestDatabase(int port, String name, String user) {
  public String url() {
    return "postgresql://" + user + "@127.0.0.1:" + port + "/" + name;
  }

  /** This database as a new plain role, which may connect and do nothing else yet. */
  public TestDatabase asNewRole(String prefix) {
    String role = prefix + "_" + name;
    run("create role " + role + " login");
    return new TestDatabase(port, name, role);
  }

  /** A plain connection in auto-commit mode. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + port + "/" + name, user, "");
  }

  /** A connection in an open transaction, set up as the product sets up its own. */
  public Connection begin() throws SQLException {
    Connection connection = connect();
    connection.setAutoCommit(false);
    Jdbc.execute(connection, SessionSettings.sql(Duration.ofSeconds(30)));
    return connection;
  }

  public TestDatabase run(String statements) {
    try (Connection connection = connect()) {
      Jdbc.execute(connection, statements);
      return this;
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** A query's rows in the server's own text, with | between the cells. */
  public List<String> rows(String query) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(
          "set timezone = 'UTC'; set intervalstyle = postgres; set bytea_output = hex");
      try (ResultSet result = statement.executeQuery(query)) {
        List<String> rows = new ArrayList<>();
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            row.add(result.getString(column));
          }
          rows.add(row.toString());
        }
        return rows;
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  public String value(String query) {
    return rows(query).get(0);
  }

  /** A table's row count and a checksum of its sorted rows, by the server alone. */
  public String contents(String table) {
    return value(
        "select count(*), md5(string_agg(md5(whole_row::text), '' order by md5(whole_row::text))) from "
            + table
            + " whole_row");
  }
}
