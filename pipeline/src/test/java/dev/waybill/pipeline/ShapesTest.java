package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShapesTest extends CopyTestBase {
  @Test
  void emptyTablesAndTablesWithoutColumnsAreCopied() {
    source.run(
        """
        create table empty (id int primary key);
        create table nothing ();
        create table bare (); insert into bare select from generate_series(1, 3);
        create table computed (one int generated always as (1) stored); insert into computed default values;
        create table holed (a int, gone int, b int); insert into holed values (1, 2, 3); alter table holed drop gone
        """);

    assertCopied(copy(), "empty", "nothing", "bare", "computed", "holed");
  }

  @Test
  void oddNamesSurviveCreationReplacementAndAppending() {
    String table = "\"we?ird 's\".\"a\"\"b?; {fn x} %s $$ \\ é\n--\"";
    source.run(
        """
        create schema "we?ird 's";
        create table %1$s ("?" serial primary key, "it's" text default '?' check ("it's" <> '{d ?}'), "a""%%d" aclitem, "select" int references %1$s);
        create index "i?'" on %1$s ("it's");
        insert into %1$s ("select") select 1 from generate_series(1, 500);
        create table "T" as select 1 "A", 2 a; create table t as select 3 a
        """
            .formatted(table));
    assertCopied(copy("--chunk-size=8kB"), table, "\"T\"", "t");

    source.run("insert into " + table + " default values");
    assertCopied(copy("--if-exists=replace"), table);

    Cli.run("forget", "--finished", target.url());
    target.run("delete from " + table);
    assertCopied(copy("--if-exists=append"), table);
    assertThat(target.rows("table t")).containsExactly("3", "3");
  }

  @Test
  void partitionsAreReadOnceEvenWhenParentAndLeavesBothMatch() {
    source.run(
        """
        create table t (id int primary key) partition by range (id);
        create table t1 partition of t for values from (0) to (5000);
        create table t2 partition of t default partition by hash (id);
        create table t20 partition of t2 for values with (modulus 2, remainder 0);
        create table t21 partition of t2 for values with (modulus 2, remainder 1);
        create table tables_without_parts (id int) partition by list (id);
        insert into t select generate_series(1, 20000)
        """);

    Cli.Result result = copy("--include", "t.*", "--chunk-size=64kB");

    assertCopied(result, "t", "t1", "t20", "t21");
    assertThat(result.table("public.t").path("copied").asInt()).isEqualTo(20000);
    assertThat(definitions(target)).isEqualTo(definitions(source));
  }

  @Test
  void inheritedRowsStayInTheirOwnTables() {
    source.run(
        "create table p (id int); create table c (more text) inherits (p); insert into p values (1); insert into c values (2, 'x')");

    assertCopied(copy(), "p", "only p", "c");
  }

  @Test
  void viewsComeOnlyWhenNamedAndMaterializedViewsAsTheyWereLastRefreshed() {
    source.run(
        """
        create table t as select 1 id;
        create materialized view m as table t;
        create view v as select id + 1 as next from t;
        insert into t values (2)
        """);

    assertCopied(copy(), "t", "m");
    assertThat(target.value("select to_regclass('v')")).isEqualTo("null");
    assertCopied(copy("--include=v"), "v");
  }

  @Test
  void whatIsNotCarriedOverIsListedWithTheCommandThatBringsIt() {
    source.run(
        """
        create table t (id int);
        create view seen as table t;
        create function noop() returns trigger language plpgsql as 'begin return new; end';
        create trigger touch before insert on t for each row execute function noop();
        create schema waybill; create table waybill.shipments as select 1 id
        """);

    Cli.Result result = Cli.run("copy", source.url(), target.url());

    assertThat(result.status()).isZero();
    assertThat(result.out())
        .containsSubsequence("Not carried over:", "pg_dump --schema-only", "VERIFIED")
        .contains("seen", "noop", "touch", "waybill.shipments");
  }

  @Test
  void chunksAreSizedByToastAsWellAsHeap() {
    source.run(
        """
        create table t (k int, b text); alter table t alter b set storage external;
        insert into t select g, repeat('x', 100000) from generate_series(1, 100) g; analyze t
        """);

    assertCopied(copy("--chunk-size=1MB"), "t");
    assertThat(target.value("select count(*) >= 10 and max(bytes) < 2e6 from waybill.chunks"))
        .isEqualTo("t");
  }

  @Test
  void hundredsOfSmallTablesShareTransactions() {
    source.run(
        "do $$ begin for i in 1..200 loop execute format('create table t%s as select %1$s id', i); end loop; end $$");

    assertCopied(copy(), "t1", "t117", "t200");
    assertThat(
            target.value("select sum(rows), count(distinct xmin::text) <= 20 from waybill.chunks"))
        .isEqualTo("200|t");
  }
}
