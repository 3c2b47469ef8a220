package dev.waybill.pipeline.engines.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.engines.SqlStore;
import dev.waybill.pipeline.engines.oracle.standin.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A stand-in with the user APP, and a PostgreSQL database. */
@org.junit.jupiter.api.Timeout(
    value = 180,
    threadMode = org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OracleTestBase {
  static final String PUBLIC = "--to-schema=public";
  static final int ROWS = 1500;

  final Instance server = new Instance();
  final SqlStore app = OracleStores.owner(server);
  final SqlStore admin = OracleStores.admin(server);
  final TestDatabase postgres = TestServer.first().newDatabase();

  /** Makes a table of {@link #ROWS} rows, with no statistics. */
  void fill(String table, String options) {
    app.run(
            "create table %s (id number(9) primary key, v varchar2(40)) %s"
                .formatted(table, options))
        .run(
            IntStream.rangeClosed(1, ROWS)
                .mapToObj(id -> "insert into %s values (%d, 'row %d')".formatted(table, id, id))
                .toArray(String[]::new));
  }

  /** A user with only these rights to these tables. */
  SqlStore reader(String rights, String... tables) {
    SqlStore reader = OracleStores.user(server, "reader", "create session");
    Stream.of(tables)
        .forEach(table -> admin.run("grant " + rights + " on app." + table + " to reader"));
    return reader;
  }

  /** Checks that PostgreSQL has exactly the rows that {@link #fill} made. */
  void assertFilled(String table) {
    assertThat(
            postgres.value(
                "select count(*), count(distinct id), min(id), max(id), bool_and(v = 'row ' || id) from "
                    + table))
        .as(table)
        .isEqualTo("%1$d|%1$d|1|%1$d|t".formatted(ROWS));
  }

  static List<String> texts(Cli.Result result, String list) {
    List<String> texts = new ArrayList<>();
    result.json().path(list).forEach(each -> texts.add(each.asText()));
    return texts;
  }
}
