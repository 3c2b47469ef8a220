package dev.waybill.connectors.mysql;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Engine;
import dev.waybill.connectors.jdbc.JdbcDatabase;
import java.util.List;

/** MariaDB 10.5 and later, and MySQL 8 and later. */
public final class MysqlEngine implements Engine {
  @Override
  public List<String> schemes() {
    return List.of("mariadb", "mysql");
  }

  @Override
  public Database open(Endpoint endpoint) {
    return new JdbcDatabase(endpoint, new MysqlDialect(endpoint));
  }
}
