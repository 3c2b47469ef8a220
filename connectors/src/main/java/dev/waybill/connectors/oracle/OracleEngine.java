package dev.waybill.connectors.oracle;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Engine;
import dev.waybill.connectors.jdbc.JdbcDatabase;
import java.util.List;

/** Oracle Database 12.1 and later. */
public final class OracleEngine implements Engine {
  @Override
  public List<String> schemes() {
    return List.of("oracle");
  }

  @Override
  public Database open(Endpoint endpoint) {
    return new JdbcDatabase(endpoint, new OracleDialect(endpoint));
  }
}
