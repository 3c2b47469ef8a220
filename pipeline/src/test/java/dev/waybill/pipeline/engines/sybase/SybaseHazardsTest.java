package dev.waybill.pipeline.engines.sybase;

import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.ended;
import static dev.waybill.pipeline.engines.Runs.failed;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.engines.SqlStore;
import org.junit.jupiter.api.Test;

class SybaseHazardsTest {
  private final TestDatabase postgres = TestServer.first().newDatabase();

  @Test
  void valuesThatTheServerWouldChangeAreRejected() {
    postgres.run(
        """
        create table t (id int primary key, flag boolean default true, v text, u text, b bytea, tick timestamp, n numeric);
        insert into t values (0, true, 'éé', 'é', '\\x0001', '2024-01-01 00:00:00.996', 18446744073709551615);
        insert into t (id, v) values (1, ''), (2, 'a '), (3, 'ééé');
        insert into t (id, u) values (4, U&'e\\0301');
        insert into t (id, b) values (5, '\\x0100'), (6, '');
        insert into t (id, tick) values (7, '2024-01-01 00:00:00.997');
        insert into t (id, n) values (8, -1);
        insert into t (id, flag) values (9, null)
        """);
    SqlStore store =
        SybaseServers.newStore()
            .run(
                "create table t (id int primary key, flag bit, v varchar(4) null, u univarchar(4) null, b varbinary(4) null, tick datetime null, n unsigned bigint null)");

    ended(run("copy", postgres.url(), store.url(), "--max-rejects=9"), 1, "partial");

    assertThat(store.rows("select id from t")).containsExactly("0");
    assertThat(store.rows("select reason from waybill_rejects"))
        .hasSize(9)
        .filteredOn(reason -> reason.contains("cannot hold"))
        .hasSizeGreaterThan(7);
  }

  @Test
  void textOutsideTheServersCharacterSetIsNotTurnedIntoQuestionMarks() {
    postgres.run("create table t as select 1 id, 'Ж'::varchar(9) v");

    failed(
        run("copy", postgres.url(), SybaseServers.standIn("iso_1").url() + "&CHARSET=cp850"),
        "outside ISO-8859-1");
  }

  @Test
  void bitsAreAppendedThroughAStagingTableWithoutFiringTriggers() {
    postgres.run("create table t as select 2 id, true flag");
    SqlStore store =
        SybaseServers.newStore()
            .run(
                "create table t (id numeric(9,0) identity, flag bit)",
                "create table audit (n int)",
                "insert into t (flag) values (0)",
                "create trigger noting on t for insert as insert into audit (n) values (1)");

    copy(postgres.url(), store.url(), "--if-exists=append");
    store.run("insert into t (flag) values (0)");

    assertThat(store.rows("select id, convert(int, flag) from t order by id"))
        .containsExactly("1|0", "2|1", "3|0");
    assertThat(store.rows("select n from audit")).containsExactly("1");
  }

  @Test
  void orphansAreFoundThoughTheServerAddsAKeyWithoutLooking() {
    postgres.run("create table p as select 1 id; create table c as select 2 p");
    SqlStore store =
        SybaseServers.newStore()
            .run(
                "create table p (id int primary key)",
                "create table c (p int)",
                "alter table c add constraint c_p foreign key (p) references p (id)");

    failed(run("copy", postgres.url(), store.url()), "no parent");
  }

  @Test
  void whatTheServerCannotHaveIsListed() {
    postgres.run(
        """
        create table p (id int primary key, code varchar(9) unique, prose text);
        create index p_prose on p (prose);
        create table c (p int references p on delete cascade);
        insert into p (id) values (1), (2)
        """);

    Cli.Result result = copy(postgres.url(), SybaseServers.newStore().url());

    assertThat(result.json().path("notCarriedOver").toString())
        .contains("index p_code_key", "index p_prose", "an action of foreign key");
  }

  @Test
  void aReaderGetsDefaultsAndIsStoppedByRulesAndMissingGrants() {
    String prose = "long".repeat(80);
    SqlStore store =
        SybaseServers.standIn("utf8")
            .run(
                "create table Notes (Id int identity, Body varchar(400) default '"
                    + prose
                    + "', Twice as (Id * 2), Stamp timestamp null)",
                "alter table Notes add constraint positive check (Id > 0)",
                "create table tenants (id int)",
                "exec sp_bindrule mine, 'tenants.id'",
                "create table secrets (id int identity, v int)",
                "revoke select on secrets from reader");
    String reader = store.url().replace("owner@", "reader@");

    refused(run("copy", reader, postgres.url(), "--include=tenants"), "access rule");
    refused(run("copy", reader, postgres.url(), "--include=secrets"), "permission denied", "Grant");
    Cli.Result result = copy(reader, postgres.url(), "--include=notes");

    assertThat(postgres.value("insert into notes default values returning id, body"))
        .isEqualTo("1|" + prose);
    assertThat(result.json().path("notCarriedOver").toString())
        .contains("check positive", "column Twice", "column Stamp");
    refused(run("copy", postgres.url(), reader), "sp_addalias");
  }

  @Test
  void aGrantWithAWhereClauseStopsAllButTheOwnerOnEitherSide() {
    SqlStore store =
        SybaseServers.standIn("utf8")
            .run(
                "create table t (id int)",
                "insert into t (id) values (1)",
                "insert into t (id) values (2)",
                "grant select on t where id = 1 to reader");
    String reader = store.url().replace("owner@", "reader@");

    refused(run("copy", reader, postgres.url()), "where clause", "its owner, dbo");
    copy(store.url(), postgres.url());
    refused(
        run("verify", postgres.run("delete from t where id = 2").url(), reader), "where clause");
  }

  @Test
  void bytesThatAreNotUtf8AreNeitherCopiedNorTakenForEqual() {
    SqlStore store = withBytes("61ff");

    failed(run("copy", store.url(), postgres.url()), "is not text", "invalid-as-null");
    ended(run("verify", store.url(), withBytes("61fe").url()), 1, "different");
    postgres.run("insert into t values (1, chr(65533))");
    failed(run("copy", postgres.url(), SybaseServers.standIn("utf8").url()), "has U+FFFD");
  }

  private static SqlStore withBytes(String hex) {
    return SybaseServers.standIn("utf8")
        .run(
            "create table t (id int primary key, v varchar(9))",
            "insert into t (id, v) values (1, convert(varchar(9), 0x" + hex + "))");
  }
}
