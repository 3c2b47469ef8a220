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
    Endpoint sorted =
        new Endpoint(
            endpoint.run(),
            endpoint.role(),
            OracleSettings.liftFromUrl(endpoint.address()),
            endpoint.connections(),
            endpoint.bufferBytes(),
            endpoint.lockTimeout());
    return new JdbcDatabase(sorted, new OracleDialect(sorted));
  }
}
