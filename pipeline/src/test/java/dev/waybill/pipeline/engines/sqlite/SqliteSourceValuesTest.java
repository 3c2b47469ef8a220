package dev.waybill.pipeline.engines.sqlite;

import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.different;
import static dev.waybill.pipeline.engines.Runs.ended;
import static dev.waybill.pipeline.engines.Runs.failed;
import static dev.waybill.pipeline.engines.Runs.run;
import static dev.waybill.pipeline.engines.Runs.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.engines.SqlStore;
import org.junit.jupiter.api.Test;

/** Values that ignore their column's declaration. */
class SqliteSourceValuesTest extends SqliteTestBase {
  @Test
  void nulInsideTextIsNamedOrStrippedByRule() {
    sqlite.run(
        "create table t (id int primary key, s varchar(2))",
        "insert into t values (1, 'p' || char(0) || 'q')");
    SqlStore second = SqliteFiles.in(folder);
    TestDatabase stripped = TestServer.second().newDatabase();

    failed(run("copy", sqlite.url(), postgres.url()), "id=1", "strip-nul");
    copy(sqlite.url(), stripped.url(), "--rule=strip-nul");
    copy(sqlite.url(), second.url());

    assertThat(stripped.value("select s from t")).isEqualTo("pq");
    assertThat(second.value("select hex(s), typeof(s) from t")).isEqualTo("700071|text");
  }

  @Test
  void noValueIsCoercedAndNoEpochIsGuessed() {
    sqlite.run(
        "create table t (n integer, b blob, d datetime)",
        "insert into t values ('n/a', 'a-b', 1700000000123), (2.5, x'00', 1700000000), (9000000000, null, '2023-11-14 22:13:20'), (1, 'abcd', null)");
    TestDatabase ruled = TestServer.second().newDatabase();

    failed(run("copy", sqlite.url(), postgres.url()), "1700000000123", "epoch:");
    Cli.Result copied = copy(sqlite.url(), ruled.url(), "--rule=d=epoch:millis");

    assertThat(ruled.rows("select n, b, d from t"))
        .containsExactlyInAnyOrder(
            "n/a|\\x612d62|2023-11-14 22:13:20.123",
            "2.5|\\x00|1970-01-20 16:13:20",
            "9000000000|null|2023-11-14 22:13:20",
            "1|\\x61626364|null");
    assertThat(copied.out()).contains("Column n of t is INTEGER, and is read as TEXT");
  }

  @Test
  void aTableThatExistsLeavesOddValuesToTheRules() {
    sqlite.run(
        "create table t (id integer primary key, n integer, seen text, day datetime, unused)",
        "insert into t values (1, 5, '2024-01-02 03:04:05', 2460000.5, null), (2, '', null, null, null)");
    postgres.run(
        "create table t (id int primary key, n int, seen timestamp, day timestamp, unused int)");

    failed(
        run("copy", sqlite.url(), postgres.url(), "--rule=epoch:julian"), "id=2", "empty-as-null");
    copy(
        sqlite.url(),
        postgres.url(),
        "--rule=epoch:julian",
        "--rule=n=empty-as-null",
        "--if-exists=replace");

    assertThat(postgres.rows("select id, n, seen, day from t order by id"))
        .containsExactly("1|5|2024-01-02 03:04:05|2023-02-25 00:00:00", "2|null|null|null");
  }

  @Test
  void whatNoTypeHoldsIsSetAsideRowByRow() {
    sqlite.run(
        "create table t (id int primary key, s text, n integer, d datetime)",
        """
        insert into t values (1, 'ok', 1, '2024-01-01 10:00'), (2, cast(x'61ff' as text), 1, null), (3, '', x'31', null),
          (4, '', 1, '2024-01-01 10:00+02:00'), (5, '', 1, '2024-02-30'), (6, '', 1, '2024-01-01 10:00:00.0000001')
        """);

    ended(run("copy", sqlite.url(), postgres.url(), "--max-rejects=5"), 1, "partial");

    assertThat(postgres.rows("select * from t")).containsExactly("1|ok|1|2024-01-01 10:00:00");
  }

  @Test
  void aUtf16DatabaseIsReadAndWrittenAsText() {
    sqlite.run(
        "pragma encoding = 'UTF-16be'",
        "create table t (id int primary key, s varchar(3), b blob, d date)",
        "insert into t values (1, 'é🚀z', 'abcd', '2024-02-29'), (2, '', x'00ff', null)");
    SqlStore second =
        SqliteFiles.in(folder).run("pragma encoding = 'UTF-16le'", "create table other (n)");

    copy(sqlite.url(), postgres.url());
    copy(postgres.url(), second.url());

    assertThat(postgres.rows("select * from t order by id"))
        .containsExactly("1|é🚀z|\\x61626364|2024-02-29", "2||\\x00ff|null");
    assertThat(second.rows("select hex(s) from t order by id"))
        .containsExactly("E9003DD880DE7A00", "");
  }

  @Test
  void rowsThatOnlyLookAlikeDiffer() {
    SqlStore second = SqliteFiles.in(folder);
    String[] tables = {
      "create table joined (id int primary key, a text, b text)",
      "create table repeated (k int, v text)",
      "create table swapped (k int, v text)",
      "create table odd (id int primary key, n integer, s text, price numeric(5,2))"
    };
    sqlite
        .run(tables)
        .run(
            "insert into joined values (1, 'mo', 'on'), (2, null, 'k'), (3, 'NULL', 'k'), (4, 'a|', 'b'), (5, '', 'k')",
            "insert into repeated values (1, 'a'), (1, 'a'), (null, 'x')",
            "insert into swapped values (1, 'a'), (2, 'b')",
            "insert into odd values (1, 2, 'a', 1), (2, 0, 'a', 1), (3, 1, 'a', 1), (4, 1, 'a', 1), (5, 2.5, x'ff', 1.001)");
    second
        .run(tables)
        .run(
            "insert into joined values (1, 'm', 'oon'), (2, 'k', null), (3, null, 'k'), (4, 'a', '|b'), (5, null, 'k')",
            "insert into repeated values (1, 'b'), (1, 'b'), (null, 'y')",
            "insert into swapped values (1, 'b'), (2, 'a')",
            "insert into odd values (1, 2.5, 'a', 1), (2, 'n/a', 'a', 1), (3, 1, x'61', 1), (4, 1, 'a', 1.001), (5, 2.5, x'ff', 1.001)");

    Cli.Result result = different(run("verify", sqlite.url(), second.url()));

    assertThat(table(result, "joined").path("changed").asInt()).isEqualTo(5);
    assertThat(table(result, "repeated").path("onlySource").asInt()).isEqualTo(3);
    assertThat(table(result, "swapped").path("onlyTarget").asInt()).isEqualTo(2);
    assertThat(table(result, "odd").path("changed").asInt()).isEqualTo(4);
  }
}
