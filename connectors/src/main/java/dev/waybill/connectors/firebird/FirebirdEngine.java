package dev.waybill.connectors.firebird;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Engine;
import dev.waybill.connectors.jdbc.JdbcDatabase;
import java.util.List;

/** Firebird 3 and later. */
public final class FirebirdEngine implements Engine {
  @Override
  public List<String> schemes() {
    return List.of("firebird", "firebirdsql");
  }

  @Override
  public Database open(Endpoint endpoint) {
    return new JdbcDatabase(endpoint, new FirebirdDialect(endpoint));
  }
}
