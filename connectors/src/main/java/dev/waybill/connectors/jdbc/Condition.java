package dev.waybill.connectors.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;

/** SQL for a WHERE clause, and how its parameters are bound, from the first on. */
public record Condition(String sql, Binder binder) {
  public static final Condition ALWAYS = new Condition("1 = 1", statement -> {});

  /** Sets a statement's parameters. */
  public interface Binder {
    void bind(PreparedStatement statement) throws SQLException;
  }
}
