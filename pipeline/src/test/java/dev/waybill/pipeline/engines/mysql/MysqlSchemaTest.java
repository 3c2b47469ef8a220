package dev.waybill.pipeline.engines.mysql;

import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.failed;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.run;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.load.PendingStep;
import dev.waybill.connectors.load.Target;
import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.Planned;
import dev.waybill.pipeline.engines.SqlStore;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is carried into and out of these servers' catalogs, and who may do it. */
class MysqlSchemaTest {
  private static final String PASSWORD = "Se-cret1!";

  private final MysqlServer server = MysqlServer.shared();
  private final SqlStore mysql = server.newDatabase();
  private final TestDatabase postgres = TestServer.first().newDatabase();

  @Test
  void aUserWithSelectAloneGetsTheWholeSchema() {
    mysql.run(
        """
        create table Parent (Id int unsigned auto_increment primary key,
          code varchar(9) collate utf8mb4_general_ci not null default 'a\\\\b''c' unique,
          flag bit(1) default 1, seen timestamp null default current_timestamp on update current_timestamp,
          twice int as (length(code) * 2), check (code <> '')) comment 'people'
        """,
        """
        create table child (id int primary key, parent_id int unsigned, note text, key by_note (note(5)), fulltext words (note),
          foreign key (parent_id) references Parent (Id) on delete cascade on update set null)
        """,
        "insert into Parent (Id, code) values (0, 'zero'), (1, 'one'), (70, 'gone')",
        "delete from Parent where Id = 70",
        "insert into child values (1, 0, 'n')");
    String reader = server.newUser(mysql, PASSWORD, "select on *");
    SqlStore alike = server.newDatabase();

    Cli.Result result = copy(reader, postgres.url());
    Cli.Result same = copy(reader, alike.url());

    assertThat(
            postgres.value(
                "select pg_get_constraintdef(oid) from pg_constraint where contype = 'f'"))
        .isEqualTo(
            "FOREIGN KEY (parent_id) REFERENCES parent(id) ON UPDATE SET NULL ON DELETE CASCADE");
    assertThat(postgres.value("select count(*) from pg_indexes where schemaname = 'public'"))
        .isEqualTo("5");
    assertThat(
            postgres.value(
                "insert into parent default values returning id, code, flag, seen is not null"))
        .isEqualTo("71|a\\b'c|t|t");
    assertThat(result.json().path("notCarriedOver").toString())
        .contains(
            "case-blind collation of code",
            "index words",
            "ON UPDATE of column seen",
            "check ",
            "comments",
            "column twice");
    assertThat(result.json().toString()).contains("LOCK TABLES");
    alike.run("insert into Parent () values ()");
    assertThat(alike.contents("Parent", "Id", "code", "twice"))
        .containsExactly("0|zero|8", "1|one|6", "71|a\\b'c|null");
    assertThat(same.json().path("notCarriedOver").toString()).doesNotContain("case-blind");
  }

  @Test
  void aWrongPasswordAndMissingGrantsAreRefused() {
    mysql.run("create table t (id int, hidden int)");
    postgres.run("create table t (id int)");
    String partial = server.newUser(mysql, PASSWORD, "select (id) on t");

    Cli.Result wrong =
        refused(
            run("copy", partial.replace("Se-cret", "Wr-ong"), postgres.url()),
            "Access denied",
            "password");
    refused(run("copy", partial, postgres.url()), "GRANT SELECT");
    refused(
        run("copy", postgres.url(), server.newUser(mysql, PASSWORD, "select on *")),
        "GRANT INSERT");

    assertThat(wrong.out() + wrong.err()).doesNotContain("Wr-ong");
  }

  @Test
  void targetsWithoutTransactionsOrWithTriggersAreRefused() {
    postgres.run("create table old as select 1 id; create table watched as select 1 id");
    mysql.run(
        "create table old (id int) engine = MyISAM",
        "create table watched (id int)",
        "create trigger doubling before insert on watched for each row set new.id = new.id * 2");
    String writer =
        server.newUser(
            mysql,
            PASSWORD,
            "select, insert, update, delete, create, alter, index, drop, references on *");

    refused(
        run("copy", postgres.url(), mysql.url()), "MyISAM", "ENGINE = InnoDB", "trigger doubling");
    refused(run("copy", postgres.url(), writer, "--include=watched"), "trigger");

    assertThat(mysql.rows("select id from old union select id from watched")).isEmpty();
  }

  @Test
  void newTablesFitARowAndAKeyAndKeepKeysApart() {
    postgres.run(
        """
        create table wide (a varchar(9000), b varchar(9000) default 'it''s \\', c varchar(9000), %s);
        create index on wide (a, b, c); insert into wide (a, c) values (repeat('🚀', 9000), 'c');
        create table words (k text, kind text, n serial, doc jsonb, day date default current_date, primary key (k, kind));
        insert into words (k, kind) values ('a', ''), ('A', ''), ('á', ''), ('a ', '');
        create table uses (k text, kind text, raw bytea unique, foreign key (k, kind) references words);
        insert into uses values ('a ', '', '\\x00')
        """
            .formatted(
                IntStream.range(0, 50)
                    .mapToObj(i -> "n" + i + " varchar(60)")
                    .collect(joining(", "))));

    copy(postgres.url(), mysql.url());

    mysql.run("insert into words (k, kind) values ('b', '')");
    assertThat(
            mysql.rows(
                "select k, n from words where k = 'a' or day is not null and n > 4 order by n"))
        .containsExactly("a|1", "b|5");
    assertThat(mysql.value("select char_length(a), b from wide")).isEqualTo("9000|it's \\");
    assertThatThrownBy(() -> mysql.run("insert into uses (k, kind) values ('a  ', '')"))
        .hasMessageContaining("foreign key");
  }

  @Test
  void aRowWithoutItsParentFailsTheRun() {
    mysql.run(
        "create table p (id int primary key)",
        "create table c (id int, p int, foreign key (p) references p (id))");
    postgres.run("create table p as select 1 id; create table c as select 1 id, 2 p");

    failed(run("copy", postgres.url(), mysql.url()), "no parent");
  }

  @Test
  void aStepThatRanBeforeACrashMayRunAgain() {
    postgres.run(
        "create table p (id int primary key); create table c (p int references p); create index on c (p)");

    try (Planned planned = Planned.of(postgres.url(), mysql.url())) {
      planned.prepare();
      Target target = planned.plan().target().database().target();
      List<PendingStep> steps = target.pending(Step.Phase.values());
      target.run(steps);
      target.run(steps);
    }

    assertThat(mysql.value("show create table c")).containsOnlyOnce("FOREIGN KEY");
  }

  @Test
  void sequencesAreCarriedWhereThereAreAny() {
    postgres.run(
        "create sequence s increment 5; create table t (id bigint default nextval('s')); insert into t default values");
    TestDatabase back = TestServer.second().newDatabase();

    Cli.Result there = copy(postgres.url(), mysql.url());

    if (server.isMariadb()) {
      copy(mysql.url(), back.url());
      mysql.run("insert into t () values ()");
      assertThat(mysql.contents("t", "id")).containsExactly("1", "6");
      assertThat(back.value("insert into t default values returning id")).isEqualTo("6");
    } else {
      assertThat(there.json().path("notCarriedOver").toString()).contains("sequence public.s");
    }
  }
}
