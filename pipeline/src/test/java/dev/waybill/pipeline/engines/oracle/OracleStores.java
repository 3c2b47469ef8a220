package dev.waybill.pipeline.engines.oracle;

import dev.waybill.pipeline.engines.SqlStore;
import dev.waybill.pipeline.engines.oracle.standin.Instance;
import dev.waybill.pipeline.engines.oracle.standin.StandInDriver;
import java.util.Properties;
import java.util.UUID;

/** Empty schemas, on a stand-in or on the server of {@code WAYBILL_TEST_ORACLE_URL}. */
final class OracleStores {
  private static final String OWNER =
      "create session, create table, create sequence, create view, create materialized view, create trigger, unlimited tablespace";

  private OracleStores() {}

  static SqlStore newStore() {
    return SqlStore.realServer("ORACLE")
        .map(OracleStores::onRealServer)
        .orElseGet(() -> owner(new Instance()));
  }

  /** The user APP, who owns its tables and may read the catalog. */
  static SqlStore owner(Instance server) {
    return user(server, "app", OWNER + ", select_catalog_role");
  }

  static SqlStore user(Instance server, String name, String privileges) {
    admin(server)
        .run(
            "create user " + name + " identified by secret", "grant " + privileges + " to " + name);
    return login(server, name, "secret");
  }

  static SqlStore admin(Instance server) {
    return login(server, "system", "manager");
  }

  private static SqlStore login(Instance server, String user, String password) {
    String place = StandInDriver.HOST + "/" + server.service;
    return new SqlStore(
        "oracle://%s:%s@%s?driver=%s"
            .formatted(user, password, place, StandInDriver.class.getName()),
        () ->
            new StandInDriver()
                .connect(
                    "jdbc:oracle:thin:%s/%s@//%s".formatted(user, password, place),
                    new Properties()));
  }

  /** The URL is {@code jdbc:oracle:thin:USER/PASSWORD@...}, of an administrator. The users stay. */
  private static SqlStore onRealServer(String adminUrl) {
    String name = "wb" + UUID.randomUUID().toString().substring(0, 8);
    String password = "P" + UUID.randomUUID().toString().replace("-", "").substring(0, 20);
    real(adminUrl)
        .run(
            "create user " + name + " identified by " + password, "grant " + OWNER + " to " + name);
    return real(
        "jdbc:oracle:thin:"
            + name
            + "/"
            + password
            + adminUrl.substring(adminUrl.lastIndexOf('@')));
  }

  private static SqlStore real(String url) {
    return new SqlStore(url, () -> new oracle.jdbc.OracleDriver().connect(url, new Properties()));
  }
}
