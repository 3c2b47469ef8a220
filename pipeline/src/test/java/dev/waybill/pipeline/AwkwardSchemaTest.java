package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AwkwardSchemaTest extends CopyTestBase {
  @Test
  void rowsOlderThanANotValidCheckArriveAndTheCheckComesBack() {
    String tables =
        "create table t (v int); create table p (v int) partition by list (v); create table p1 partition of p default;";
    String checks =
        """
        alter table t add constraint positive check (v > 0) not valid; comment on constraint positive on t is 'it''s new';
        alter table p add constraint small check (v < 0) not valid
        """;
    source.run(tables + "insert into t values (-5); insert into p values (5);" + checks);
    target.run(tables + checks);

    assertCopied(copy(), "t", "p");
    assertThat(definitions(target)).isEqualTo(definitions(source));
  }

  @Test
  void aNotValidCheckThatOnlyTheTargetHasIsEnforced() {
    source.run("create table t as select -5 v");
    target.run("create table t (v int); alter table t add check (v > 0) not valid");

    assertFailed(copy(), "v=-5");
  }

  @Test
  void aNameThatTheTargetLacksIsABadRow() {
    source.run(
        "create table gone (); create table t (id int primary key, r regclass); insert into t values (1, 'gone'), (2, 'pg_class')");

    assertFailed(copy("--include=t"), "Row id=1", "public.gone");
    assertEnded(copy("--include=t", "--max-rejects=1"), 1, "partial");
    assertThat(target.rows("table t")).containsExactly("2|pg_class");
  }

  @Test
  void aMaterializedViewIsRefreshedInTheDatabasesOwnZone() {
    source.run("create table t as select timestamptz '2024-01-01 20:00+00' at");
    target.run(
        "alter database %s set timezone = 'Asia/Tokyo'; create table t (at timestamptz); create materialized view days as select at::date from t"
            .formatted(target.name()));

    assertCopied(copy(), "t");
    assertThat(target.rows("table days")).containsExactly("2024-01-02");
  }
}
