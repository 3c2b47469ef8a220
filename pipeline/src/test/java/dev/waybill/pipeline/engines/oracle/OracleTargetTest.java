package dev.waybill.pipeline.engines.oracle;

import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.ended;
import static dev.waybill.pipeline.engines.Runs.failed;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.engines.Runs;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

class OracleTargetTest extends OracleTestBase {
  @Test
  void emptyTextNeedsARuleExceptInALob() {
    postgres.run(
        "create table t (id int primary key, s varchar(9), l text, b bytea); insert into t values (1, '', '', '')");

    failed(run("copy", postgres.url(), app.url()), "id=1", "empty-as-null");
    copy(postgres.url(), app.url(), "--if-exists=replace", "--rule=s=empty-as-null");

    assertThat(app.rows("select s, dbms_lob.getlength(l), dbms_lob.getlength(b) from t"))
        .containsExactly("null|0|0");
  }

  /** Oracle would change most of these with no error. */
  @Test
  void valuesThatOracleCannotHoldAreRejectedAndTheirNeighboursKept() {
    server.characterSet = "WE8MSWIN1252";
    server.version = 19;
    List<String> cases =
        List.of(
            "number|numeric|0." + "1234567891".repeat(4) + "|1." + "1234567891".repeat(4),
            "number|numeric|1e-130|1e-131",
            "float(5)|numeric|120|123",
            "number(4)|int|9999|10000",
            "binary_double|float8|NaN|-0",
            "varchar2(2)|text|€é|日",
            "clob|text|€|日",
            "nvarchar2(2)|text|日本|🚀a",
            "nchar(2)|text|日|日本語",
            "date|timestamp|1582-10-15|1582-10-14",
            "date|timestamp|4712-01-01 BC|4713-12-31 BC",
            "timestamp(3)|timestamp|2024-01-01 00:00:00.001|2024-01-01 00:00:00.0001",
            "interval day to second|interval|-99 days -01:00|1 day -01:00",
            "interval day to second|interval|23:00|25:00",
            "interval year to month|interval|13 mons|1 mon 1 day");
    StringJoiner oracleColumns =
        new StringJoiner(", ", "create table t (id number(9) primary key, ", ")");
    postgres.run("create table t (id int primary key)");
    for (int i = 0; i < cases.size(); i++) {
      String[] parts = cases.get(i).split("\\|", -1);
      oracleColumns.add("c" + i + " " + parts[0]);
      postgres.run(
          "alter table t add c%1$d %2$s; insert into t (id, c%1$d) values (%1$d, '%3$s'), (100 + %1$d, '%4$s')"
              .formatted(i, parts[1], parts[2], parts[3]));
    }
    app.run(oracleColumns.toString());
    postgres.run(
        "create table made (s varchar(2), flag boolean default true, at timestamptz unique default '2024-01-01 00:00+00'); insert into made values ('🚀日', true)");

    ended(run("copy", postgres.url(), app.url(), "--max-rejects=99"), 1, "partial");

    assertThat(app.value("select count(*), max(id) from t"))
        .isEqualTo(cases.size() + "|" + (cases.size() - 1));
    assertThat(app.value("select s, flag from made")).isEqualTo("🚀日|1");
  }

  @Test
  void aLongTextAfterALobIsBoundBeforeIt() {
    postgres.run(
        "create table t (l text, s text); insert into t values (repeat('l', 9000), repeat('s', 2000))");
    app.run("create table t (l clob, s varchar2(4000))");

    copy(postgres.url(), app.url());

    assertThat(app.value("select dbms_lob.getlength(l), s from t"))
        .isEqualTo("9000|" + "s".repeat(2000));
  }

  @Test
  void aLengthCountsBytesUnlessItSaysCharacters() {
    postgres.run(
        "create table t (id int primary key, b text, c text); insert into t values (1, 'é', 'éé'), (2, 'éé', 'a')");
    app.run("create table t (id number(9) primary key, b varchar2(2 byte), c varchar2(2 char))");

    assertThat(Cli.run("discover", postgres.url(), app.url()).out())
        .contains("id=2", "too long")
        .doesNotContain("id=1");
  }

  @Test
  void triggersAndAnAlwaysIdentityStandAsideAndComeBack() {
    postgres.run(
        "create table t (id serial primary key, k char(3), v varchar(9)); insert into t (k, v) select 'k', 'mine' from generate_series(1, 9)");
    app.run(
        "create table t (id number(9) generated always as identity primary key, k char(3), v varchar2(9), twice number as (id * 2))",
        "create trigger stamp before insert on t for each row begin :new.v := 'fired'; end;",
        // The sequence has now cached up to 20, and would give 2 next.
        "insert into t (k) values ('x')",
        "delete from t");

    copy(postgres.url(), app.url());
    app.run("insert into t (k) values ('new')");

    assertThat(app.value("select count(*), max(twice) from t where v = 'mine'")).isEqualTo("9|18");
    assertThat(app.rows("select v from t where id > 9")).containsExactly("fired");
    assertThatThrownBy(() -> app.run("insert into t (id) values (99)"))
        .hasMessageContaining("ORA-32795");
  }

  @Test
  void keysAndIndexesAreBentToOraclesRules() {
    server.longestName = 30;
    postgres.run(
        """
        create sequence numbers; select setval('numbers', 50);
        create table parent (code char(4) primary key, a int, b int, n bigint default nextval('numbers'), unique (a, b));
        create index again on parent (code);
        create table child (code char(4) references parent on update cascade on delete cascade, prose text);
        create table pairs (a int, b int, foreign key (a, b) references parent (a, b));
        create index on child (prose); create index an_index_whose_name_has_more_than_thirty_bytes on child (code);
        insert into parent values ('a', 1, null), ('b', 1, null), ('c', 1, 2); insert into child values ('a', 'x')
        """);

    Cli.Result result = copy(postgres.url(), app.url());
    postgres.run("update parent set a = 5 where code = 'b'");
    Runs.verified(run("repair", postgres.url(), app.url(), "--apply"));
    app.run("delete from parent where code = 'a'", "insert into parent (code) values ('d')");

    assertThat(texts(result, "notCarriedOver").toString())
        .contains(
            "index AGAIN", "index CHILD_PROSE_IDX", "an action of foreign key", "lacks the key");
    assertThat(app.rows("select code, a from parent where n > 53")).containsExactly("d   |null");
    assertThat(app.rows("select code from child")).isEmpty();
    assertThat(app.rows("select index_name from all_indexes where table_name = 'CHILD'"))
        .containsExactly("CHILD_CODE_IDX");
    assertThatThrownBy(() -> app.run("insert into parent (code, a, b) values ('e', 1, 2)"))
        .hasMessageContaining("ORA-00001");
  }

  @Test
  void aTargetThatCannotTakeTheTablesSaysWhy() {
    postgres.run("create table t (a_column_with_a_name_of_31_bytes int)");
    server.longestName = 30;
    refused(run("copy", postgres.url(), app.url()), "30 bytes");

    server.longestName = 128;
    refused(
        run("copy", postgres.url(), OracleStores.user(server, "guest", "create session").url()),
        "GRANT CREATE TABLE");
    refused(
        run(
            "copy",
            postgres.url(),
            OracleStores.user(server, "poor", "create session, create table").url()),
        "ORA-01950",
        "QUOTA");
  }
}
