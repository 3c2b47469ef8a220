package dev.waybill.connectors.sybase;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Engine;
import dev.waybill.connectors.jdbc.JdbcDatabase;
import java.util.List;

/** {@code sybase://}, {@code jdbc:jtds:sybase:} and {@code jdbc:sybase:} addresses. */
public final class SybaseEngine implements Engine {
  @Override
  public List<String> schemes() {
    return List.of("sybase");
  }

  @Override
  public Database open(Endpoint endpoint) {
    return new JdbcDatabase(endpoint, new SybaseDialect(endpoint));
  }
}
