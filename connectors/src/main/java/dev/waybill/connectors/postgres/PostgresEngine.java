package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Engine;
import java.util.List;

/** PostgreSQL 12 and later. */
public final class PostgresEngine implements Engine {
  @Override
  public List<String> schemes() {
    return List.of("postgresql", "postgres");
  }

  @Override
  public Database open(Endpoint endpoint) {
    return new PostgresDatabase(endpoint);
  }
}
