package dev.waybill.pipeline.engines.sqlserver;

import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.ended;
import static dev.waybill.pipeline.engines.Runs.failed;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.engines.SqlStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SqlServerHazardsTest {
  private final TestDatabase postgres = TestServer.first().newDatabase();

  @Test
  void valuesThatTheServerWouldChangeAreRejected() {
    postgres.run(
        """
        create table t (id int primary key, tick timestamp, clock timestamp, latin text, wide text, fixed bytea, tiny int, cash numeric, f float8);
        insert into t values (0, '2024-01-01 00:00:00.997', '2024-01-01 00:01', '€', '🚀', '\\x0100', 255, -214748.3648, 2.3e-308);
        insert into t (id, tick) values (1, '2024-01-01 00:00:00.001'), (2, '1752-12-31');
        insert into t (id, clock) values (3, '2024-01-01 00:00:30');
        insert into t (id, latin) values (4, 'Ж');
        insert into t (id, wide) values (5, 'a🚀');
        insert into t (id, fixed) values (6, '\\x01');
        insert into t (id, tiny) values (7, -1);
        insert into t (id, cash) values (8, 214748.3648);
        insert into t (id, f) values (9, 'NaN'), (10, 5e-324)
        """);
    SqlStore store =
        SqlServers.newStore()
            .run(
                "create table t (id int primary key, tick datetime, clock smalldatetime, latin varchar(9), wide nvarchar(2), fixed binary(2), tiny tinyint, cash smallmoney, f float)");

    ended(run("copy", postgres.url(), store.url(), "--max-rejects=10"), 1, "partial");

    assertThat(store.rows("select id from t")).containsExactly("0");
    assertThat(store.rows("select reason from waybill_rejects"))
        .hasSize(10)
        .allMatch(reason -> reason.contains("cannot hold"));
  }

  @Test
  void aTenthOfAMicrosecondAndHalfASurrogatePairAreNotLostInSilence() {
    SqlStore store =
        SqlServers.newStore()
            .run(
                "create table fine (v datetime2)",
                "insert into fine (v) values ('9999-12-31T23:59:59.9999999')",
                "create table broken (v nvarchar(9))",
                "insert into broken (v) values (nchar(55357))");
    SqlStore second = SqlServers.newStore();

    copy(store.url(), second.url(), "--include=fine");
    failed(run("copy", store.url(), postgres.url(), "--include=broken"), "is not text");

    assertThat(second.value("select convert(varchar(40), v, 121) from fine"))
        .isEqualTo("9999-12-31 23:59:59.9999999");
  }

  @Test
  void aReaderGetsKeysAndIsToldWhatItCannotSee() {
    SqlStore store =
        SqlServers.standIn()
            .run(
                "create table Orders (Id int identity primary key, Qty int default 3, Twice as (Qty * 2), Seen datetimeoffset(0), Stamp rowversion)",
                "alter table Orders add constraint positive check (Qty > 0)",
                "insert into Orders (Seen) values ('2024-01-01T02:00:00+02:00')",
                "dbcc checkident (N'Orders', reseed, 99) with no_infomsgs");

    Cli.Result result = copy(SqlServers.asReader(store), postgres.url());

    assertThat(postgres.rows("select id, qty, twice, seen::text, length(stamp) from orders"))
        .containsExactly("1|3|6|2024-01-01 00:00:00+00|8");
    assertThat(postgres.value("insert into orders (stamp) values ('') returning id"))
        .isEqualTo("100");
    assertThat(result.json().path("notCarriedOver").toString())
        .contains(
            "hidden without VIEW DEFINITION",
            "check positive",
            "expression of column Twice",
            "offsets in column Seen");
    assertThat(result.out() + result.err())
        .contains("row-level security", "ALLOW_SNAPSHOT_ISOLATION");
  }

  @Test
  void hiddenRowsAndMaskedValuesAreRefused() {
    SqlStore store =
        SqlServers.standIn()
            .run(
                "create table tenants (id int)",
                "create security policy mine add filter predicate dbo.is_positive(id) on dbo.tenants",
                "create table people (mail varchar(40))",
                "alter table people alter column mail add masked with (function = 'email()')",
                "create table secrets (v int)",
                "deny select on secrets to reader",
                "create table odd (v sql_variant)");

    refused(run("copy", store.url(), postgres.url()), "ALTER SECURITY POLICY mine");
    refused(
        run("copy", SqlServers.asReader(store), postgres.url()),
        "masked column mail",
        "UNMASK",
        "secrets may not be read");
    refused(run("copy", store.url(), postgres.url(), "--include=odd"), "sql_variant");
    refused(
        run("copy", postgres.run("create table t (v int)").url(), SqlServers.asReader(store)),
        "CREATE TABLE");
  }

  @Test
  void aPolicyThatTheUserCannotSeeIsFoundOnEitherSide() {
    SqlStore store =
        SqlServers.standIn()
            .run(
                "create table t (id int)",
                "insert into t (id) values (1), (-1)",
                "create security policy mine add filter predicate dbo.is_positive(id) on dbo.t");
    String reader = SqlServers.asReader(store);
    String[] words = {"dbo.t shows this user 1 of its 2 rows", "GRANT VIEW DEFINITION"};

    assertThat(store.rows("select id from t")).containsExactly("1");
    refused(run("copy", reader, postgres.url()), words);
    failed(run("verify", postgres.run("create table t as select 1 id").url(), reader), words);
  }

  @Test
  void aCountThatMeetsAWriteIsMadeAgain() {
    SqlStore store = SqlServers.standIn().run("create table t (id int)");
    AtomicInteger writes = new AtomicInteger(Integer.MAX_VALUE);
    SqlServers.catalog(store).beforeStatement =
        sql -> {
          if (sql.contains("count_big") && writes.getAndDecrement() > 0) {
            CompletableFuture.runAsync(() -> store.run("insert into t (id) values (1)")).join();
          }
        };

    refused(run("copy", SqlServers.asReader(store), postgres.url()), "changes too often");
    writes.set(1);
    copy(SqlServers.asReader(store), postgres.url());

    assertThat(postgres.value("select count(*) from t")).isEqualTo("4");
  }

  @Test
  void bytesThatAreNoTextInTheirCodePageStopTheRow() {
    SqlStore store =
        SqlServers.standIn()
            .run(
                "create table t (id int primary key, v varchar(9) collate Latin1_General_100_CI_AS_SC_UTF8)",
                "insert into t (id, v) values (1, nchar(65533)), (2, cast(0x61ff as varchar(9)))");

    failed(run("copy", store.url(), postgres.url()), "id=2", "x61ff", "invalid-as-null");
    run("copy", store.url(), postgres.url(), "--if-exists=replace", "--rule=invalid-as-null");

    assertThat(postgres.rows("select id, coalesce(ascii(v), 0) from t order by id"))
        .containsExactly("1|65533", "2|0");
  }

  @Test
  void aReadOnlyDatabaseIsSplitByItsClusteredIndexInThatColumnsOwnType() {
    SqlStore store =
        SqlServers.newStore()
            .run(
                "create table t (id int not null, code varchar(40) not null, constraint t_key primary key nonclustered (id))",
                "create clustered index t_code on t (code)",
                "create table g (id uniqueidentifier primary key)");
    postgres.run(
        """
        create table t as select g id, (array['a-', 'A', 'é'])[g % 3 + 1] || g code from generate_series(1, 600) g;
        create table g as select md5(g::text)::uuid id from generate_series(1, 600) g
        """);
    copy(postgres.url(), store.url());
    store.run("alter database current set read_only");
    TestDatabase back = TestServer.second().newDatabase();

    Cli.Result result = copy(store.url(), back.url(), "--chunk-size=4kB");

    assertThat(back.contents("t")).isEqualTo(postgres.contents("t"));
    assertThat(back.contents("g")).isEqualTo(postgres.contents("g"));
    assertThat(
            back.rows(
                "select table_name, count(*) > 2, bool_and(split_column ~ 'code') from waybill.chunks where rows > 0 group by 1 order by 1"))
        .containsExactly("g|t|f", "t|t|t");
    assertThat(result.out() + result.err())
        .doesNotContain("equal when read", "one connection reads");
  }

  @Test
  void newTablesKeepWithinWhatTheServerAllows() {
    postgres.run(
        """
        create table a (id serial primary key, other serial, name text unique, prose text);
        create index a_prose on a (prose);
        create table b (id int primary key, a int references a on delete cascade, boss int references b on delete cascade);
        create table c (a int references a on delete cascade, b int references b on delete cascade, name text references a (name));
        create table unused (id serial, v int); select setval('unused_id_seq', 41);
        insert into a (name) values ('x'), ('X'), (null), (null)
        """);
    SqlStore store = SqlServers.newStore();
    TestDatabase back = TestServer.second().newDatabase();

    Cli.Result result = copy(postgres.url(), store.url());
    copy(store.url(), back.url());
    store.run("insert into a (other) values (9)", "insert into unused (v) values (0)");

    assertThat(store.rows("select id from a where other = 9")).containsExactly("5");
    assertThat(store.rows("select id from unused")).containsExactly("42");
    assertThat(
            store.value(
                "select count(*) from sys.foreign_keys f where f.delete_referential_action_desc = 'CASCADE'"))
        .isEqualTo("2");
    assertThat(result.json().path("notCarriedOver").toString())
        .contains(
            "auto-increment of column other",
            "index a_prose",
            "an action of foreign key",
            "lacks the key");
    assertThatThrownBy(() -> back.run("insert into a (other, name) values (0, 'x')"))
        .hasMessageContaining("duplicate");
  }

  @Test
  void aSequenceGoesOnWhereItStood() {
    String sequence =
        "create sequence ticket as bigint start with 5 increment by 2 minvalue 1 maxvalue 9223372036854775807 no cycle";
    String next = "insert into t (v) values (1)";
    SqlStore store =
        SqlServers.newStore()
            .run(
                sequence,
                "create table t (n bigint default next value for [ticket], v int)",
                "insert into t (v) values (0)");
    SqlStore fresh = SqlServers.newStore();
    SqlStore behind = SqlServers.newStore().run(sequence);

    copy(store.url(), postgres.url());
    copy(store.url(), fresh.url());
    copy(store.url(), behind.url());

    assertThat(postgres.value(next + " returning n")).isEqualTo("7");
    assertThat(fresh.run(next).contents("t", "n")).containsExactly("5", "7");
    assertThat(behind.run(next).contents("t", "n")).containsExactly("5", "7");
  }

  @Test
  void triggersAndKeysComeBackAsTheyWere() {
    postgres.run("create table p as select 1 id; create table c as select 1 p");
    SqlStore store =
        SqlServers.newStore()
            .run(
                "create table p (id int primary key)",
                "create table c (p int)",
                "create table audit (n int)",
                "alter table c add constraint c_p foreign key (p) references p (id)",
                "create trigger noting on p for insert as insert into audit (n) values (1)",
                "create trigger asleep on c for insert as insert into audit (n) values (2)",
                "alter table c disable trigger asleep");

    copy(postgres.url(), store.url());
    store.run("insert into p (id) values (2)", "insert into c (p) values (2)");

    assertThat(store.rows("select n from audit")).containsExactly("1");
    assertThat(store.rows("select f.is_disabled, f.is_not_trusted from sys.foreign_keys f"))
        .containsExactly("0|0");
  }
}
