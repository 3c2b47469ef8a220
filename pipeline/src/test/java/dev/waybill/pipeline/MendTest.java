package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large table stops part-way, and a few of its source rows change before it resumes. */
class MendTest extends CopyTestBase {
  private static final String UNTOUCHED =
      "(select xmin, ctid from t where id between 1000 and 2000)";

  @BeforeEach
  void aRunStopsWithMostChunksLanded() {
    String schema =
        """
        create type mood as enum ('good', 'bad');
        create table t (id int primary key, code text unique, moods mood[], twice int generated always as (2 * id) stored);
        create table child (t int references t on delete cascade);
        """;
    source.run(
        schema
            + "insert into t select g, 'c' || g, '{good}' from generate_series(1, 100000) g; insert into child values (1), (7); analyze");
    target.run(schema + "alter table t add constraint stop check (id <> 90000)");
    assertFailed(copy("--jobs=1", "--chunk-size=256kB"), "id=90000");
    target.run("alter table t drop constraint stop");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--hash=auto", "--hash=client", "--no-verify"})
  void onlyTheStaleRowsAreWrittenAgain(String flag) {
    source
        .run(
            "delete from t where id in (1, 2, 3, 99999); update t set moods = '{bad}' where id in (4, 5)")
        .run("vacuum (index_cleanup on) t");
    source.run("insert into t values (-1, 'c2'); update t set code = 'new' where id = 6");
    String before = target.contents(UNTOUCHED);

    Cli.Result result = copy(flag);

    assertEnded(result, 0, flag.equals("--no-verify") ? "unverified" : "verified");
    assertThat(target.contents("t")).isEqualTo(source.contents("t"));
    assertThat(target.rows("table child")).containsExactly("7");
    assertThat(target.contents(UNTOUCHED)).isEqualTo(before);
    assertThat(definitions(target)).isEqualTo(definitions(source));
    JsonNode table = result.table("public.t");
    assertThat(table.path("kept").asInt() + table.path("copied").asInt()).isEqualTo(99_997);
  }

  @Test
  void aMendedTableThatStopsAgainResumesAgain() {
    source.run("delete from t where id = 3");
    target.run("alter table t add constraint stop check (id <> 99000)");
    assertFailed(copy("--jobs=1"), "Mending public.t", "id=99000");
    assertThat(
            target.value(
                "select sum(rows) from waybill.chunks join waybill.loads using (generation, table_schema, table_name) where table_name = 't'"))
        .isEqualTo(target.value("select count(*) from t"));
    target.run("alter table t drop constraint stop");

    assertCopied(copy(), "t", "child");
  }

  @Test
  void aTableThatHasMostlyChangedIsLoadedAgain() {
    source.run("update t set moods = '{bad}'");

    Cli.Result result = copy();

    assertCopied(result, "t", "child");
    assertThat(result.table("public.t").path("kept").asInt()).isZero();
  }
}
