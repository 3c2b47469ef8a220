package dev.waybill.pipeline.engines.sqlserver;

import dev.waybill.pipeline.engines.SqlStore;
import dev.waybill.pipeline.engines.tsql.Catalog;
import dev.waybill.pipeline.engines.tsql.StandIn;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;

/** New databases: on the server that WAYBILL_TEST_SQLSERVER_URL names, or else in the stand-in. */
final class SqlServers {
  private SqlServers() {}

  static SqlStore newStore() {
    Optional<String> real = SqlStore.realServer("SQLSERVER");
    if (real.isEmpty()) {
      return standIn();
    }
    String name = newName();
    at(real.get()).run("create database " + name);
    return at(real.get() + ";databaseName=" + name);
  }

  static SqlStore standIn() {
    String name = newName();
    Properties properties = new Properties();
    properties.put("databaseName", name);
    return new SqlStore(
        "sqlserver://owner@127.0.0.1:1433/" + name + "?driver=" + SqlServerStandIn.class.getName(),
        () -> new SqlServerStandIn().connect("jdbc:sqlserver://", properties));
  }

  /** The stand-in's database, for a user with SELECT alone. */
  static String asReader(SqlStore store) {
    return store.url().replace("owner@", "reader@");
  }

  static Catalog catalog(SqlStore standIn) {
    return StandIn.catalog(standIn.url().replaceAll(".*/|\\?.*", ""));
  }

  private static SqlStore at(String url) {
    return new SqlStore(url, () -> java.sql.DriverManager.getConnection(url));
  }

  private static String newName() {
    return "waybill_test_" + UUID.randomUUID().toString().substring(0, 8);
  }
}
