package dev.waybill.pipeline.engines.sqlite;

import static dev.waybill.pipeline.engines.Runs.SMALL_CHUNKS;
import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.ended;
import static dev.waybill.pipeline.engines.Runs.failed;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.run;
import static dev.waybill.pipeline.engines.Runs.verified;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What affinity, conflict clauses and triggers would do to rows on their way in. */
class SqliteTargetTest extends SqliteTestBase {
  @Test
  void newTablesKeepEachValueInAFormThatSqliteUnderstands() {
    postgres.run(
        """
        create table t (price numeric(15,2), wide numeric(30,12) default 1.10, whole numeric(18), code text, doc jsonb,
          seen timestamptz default now(), span interval);
        insert into t values (9999999999999.99, 123456789012.123456789012, 999999999999999999, '00731', '1.10',
          '2024-06-01 15:00+02', '1 day 2 hours')
        """);

    copy(postgres.url(), sqlite.url());
    sqlite.run("insert into t (price) values (0)");

    assertThat(
            sqlite.value(
                "select price = 9999999999999.99, quote(wide), quote(whole), quote(code), quote(doc), datetime(seen), span from t"))
        .isEqualTo(
            "1|'123456789012.123456789012'|999999999999999999|'00731'|'1.10'|2024-06-01 13:00:00|1 day 02:00:00");
    assertThat(sqlite.value("select wide, seen like '2%+00:00' from t where price = 0"))
        .isEqualTo("1.10|1");
  }

  @Test
  void valuesThatSqliteWouldChangeAreRefused() {
    postgres.run(
        """
        create table t (n int, id int, amount numeric, ratio float8, code text, loose text, doc json);
        insert into t values (1, 1, 0.1, 'Infinity', 'a1', 'b', '[1]');
        insert into t (n, id, amount) values (2, 2, 123456789012.123456789012), (3, 3, 'NaN');
        insert into t (n, id, ratio) values (4, 4, 'NaN'), (5, 5, '-0');
        insert into t (n, id, code, loose, doc) values (6, 6, '00731', null, null), (7, 7, null, '7', null), (8, 8, null, null, '1.10');
        insert into t (n, id) values (9, null), (10, 1)
        """);
    sqlite.run(
        "create table t (n int, id integer primary key on conflict replace, amount numeric, ratio real, code string, loose, doc json)");

    ended(run("copy", postgres.url(), sqlite.url(), "--max-rejects=9"), 1, "partial");

    assertThat(sqlite.rows("select n, amount, ratio > 1e308, code, loose, doc from t"))
        .containsExactly("1|0.1|1|a1|b|[1]");
    assertThat(String.join("\n", sqlite.rows("select reason from waybill_rejects")))
        .contains(
            "nearest float",
            "stored as NULL",
            "negative zero",
            "no type",
            "as a number",
            "cannot be NULL",
            "UNIQUE");
  }

  @Test
  void anAppendReplacesNoRowWhateverTheTableSays() {
    postgres.run("create table t (id int, v text); insert into t values (2, 'new'), (1, 'new')");
    sqlite.run(
        "create table t (id int primary key on conflict replace, v text) strict",
        "insert into t values (1, 'old')");

    failed(run("copy", postgres.url(), sqlite.url(), "--if-exists=append"), "Nothing was appended");

    assertThat(sqlite.rows("select * from t")).containsExactly("1|old");
  }

  @Test
  void triggersSleepAndComeBackAndTheJournalModeStays() throws IOException {
    postgres.run(
        "create table a (id int primary key, twice int); insert into a values (1, 2), (2, 4)");
    sqlite.run(
        "pragma journal_mode = wal",
        "create table a (id int primary key, twice int as (id * 2)) without rowid",
        "create table log (id int)",
        "create trigger \"Note; it\" after insert on A begin insert into log values (new.id); select 1; end");
    String triggers = "select sql from sqlite_schema where type = 'trigger'";
    List<String> before = sqlite.rows(triggers);

    copy(postgres.url(), sqlite.url());
    postgres.run("delete from a where id = 1; insert into a values (3, 6)");
    verified(run("repair", postgres.url(), sqlite.url(), "--apply"));

    assertThat(filesInFolder()).containsExactly(file.getFileName().toString());
    assertThat(sqlite.rows("select * from a")).containsExactly("2|4", "3|6");
    assertThat(sqlite.rows("select * from log")).isEmpty();
    assertThat(sqlite.rows(triggers)).isEqualTo(before);
    assertThat(sqlite.value("pragma journal_mode")).isEqualTo("wal");
  }

  @Test
  void rowsWithoutAParentFailTheCopy() {
    postgres.run("create table child (id int, parent_id int); insert into child values (1, 7)");
    sqlite.run(
        "create table parent (id integer primary key)",
        "create table child (id int, parent_id int references PARENT)");

    failed(run("copy", postgres.url(), sqlite.url()), "no parent");
  }

  @Test
  void aTableWithACounterIsResumed() {
    postgres.run(
        """
        create table t (id int generated by default as identity primary key, ratio float8);
        insert into t (ratio) select case when g = 1900 then 'NaN'::float8 else g end from generate_series(1, 2000) g; analyze t
        """);

    failed(run("copy", postgres.url(), sqlite.url(), SMALL_CHUNKS), "id=1900");
    postgres.run("delete from t where id >= 1900");
    copy(postgres.url(), sqlite.url(), SMALL_CHUNKS);

    assertThat(sqlite.value("insert into t (ratio) values (0) returning id")).isEqualTo("2001");
  }

  @Test
  void tablesWhoseNamesDifferOnlyInCaseAreRefused() {
    postgres.run("create table t (n int); create table \"T\" (n int)");

    refused(run("copy", postgres.url(), sqlite.url()), "would go to");
  }
}
