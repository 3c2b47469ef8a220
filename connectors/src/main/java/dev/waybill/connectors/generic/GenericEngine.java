package dev.waybill.connectors.generic;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Engine;
import dev.waybill.connectors.jdbc.JdbcDatabase;
import java.util.List;

/** The engine of every {@code jdbc:} URL that no other engine claims. */
public final class GenericEngine implements Engine {
  @Override
  public List<String> schemes() {
    return List.of(ANY_JDBC);
  }

  @Override
  public Database open(Endpoint endpoint) {
    return new JdbcDatabase(endpoint, new GenericDialect(endpoint));
  }
}
