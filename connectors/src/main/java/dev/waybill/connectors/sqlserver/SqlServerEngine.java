package dev.waybill.connectors.sqlserver;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Engine;
import dev.waybill.connectors.jdbc.JdbcDatabase;
import java.util.List;

/** {@code sqlserver://} and {@code jdbc:sqlserver:} addresses. */
public final class SqlServerEngine implements Engine {
  @Override
  public List<String> schemes() {
    return List.of("sqlserver");
  }

  @Override
  public Database open(Endpoint endpoint) {
    return new JdbcDatabase(endpoint, new SqlServerDialect(endpoint));
  }
}
