package dev.waybill.pipeline.engines.sybase;

import dev.waybill.pipeline.engines.SqlStore;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;

/** New databases: on the server that WAYBILL_TEST_SYBASE_URL names, or else in the stand-in. */
final class SybaseServers {
  private SybaseServers() {}

  /** The real server's URL is jTDS's, and names the database master. */
  static SqlStore newStore() {
    Optional<String> real = SqlStore.realServer("SYBASE");
    if (real.isEmpty()) {
      return standIn("utf8");
    }
    String name = newName();
    at(real.get()).run("create database " + name + " on default = '100M'");
    return at(real.get().replaceFirst("/master", "/" + name));
  }

  static SqlStore standIn(String charset) {
    String place = "127.0.0.1:5000/" + newName() + charset;
    return new SqlStore(
        "sybase://owner@" + place + "?driver=" + SybaseStandIn.class.getName(),
        () -> new SybaseStandIn().connect("jdbc:jtds:sybase://" + place, new Properties()));
  }

  private static SqlStore at(String url) {
    return new SqlStore(
        url, () -> new net.sourceforge.jtds.jdbc.Driver().connect(url, new Properties()));
  }

  private static String newName() {
    return "waybill_test_" + UUID.randomUUID().toString().substring(0, 8);
  }
}
