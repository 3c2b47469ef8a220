package dev.waybill.pipeline.verify;

import static dev.waybill.pipeline.verify.Results.expect;
import static dev.waybill.pipeline.verify.Results.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.pipeline.Cli;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Repairs that would do harm. Each must say why, and leave the target as it was. */
class RepairRefusalTest {
  private final Pair pair =
      Pair.of(
              "create table first as select 1 v; create table t (id int primary key, v text); insert into t values (1, 'a'), (2, 'b')")
          .inSource("update first set v = 2; update t set v = '1.25' where id = 1");

  private void assertRefused(TestDatabase as, String... words) {
    List<String> tables =
        pair.target().rows("select tablename from pg_tables where schemaname = 'public'");
    List<String> before = tables.stream().map(pair.target()::contents).toList();

    refused(new Pair(pair.source(), as).repair(), words);

    assertThat(tables.stream().map(pair.target()::contents)).isEqualTo(before);
  }

  private TestDatabase role(String statements) {
    TestDatabase role = pair.target().asNewRole("mender");
    pair.inTarget(
        ("grant create on database "
                + role.name()
                + " to ROLE; grant all on first, t to ROLE;"
                + statements)
            .replace("ROLE", role.user()));
    return role;
  }

  @ParameterizedTest
  @CsvSource({"varchar(3), 1.25", "'numeric(3,1)', 1.25", "varchar(4), '1.25  '"})
  void aValueThatDoesNotFit(String type, String value) {
    pair.inSource("delete from t where id = 2; update t set v = '" + value + "'");
    if (type.startsWith("numeric")) {
      pair.inSource("alter table t alter v type numeric using v::numeric");
    }
    pair.inTarget("alter table t alter v type " + type + " using null");

    assertRefused(pair.target(), "id=1", "public.t");
  }

  @Test
  void aDeleteThatWouldOrphanRowsOfAnotherTable() {
    pair.inSource("delete from t where id = 2")
        .inTarget(
            "create table other (t int references t on delete cascade); insert into other values (2)");

    assertRefused(pair.target(), "other_t_fkey");
  }

  @Test
  void aCascadeIntoAnotherOwnersTable() {
    pair.inSource("delete from t where id = 1");
    TestDatabase owner =
        role(
            "alter table t owner to ROLE; create table other (t int references t on delete cascade); insert into other values (1)");

    assertRefused(owner, "does not own public.other");
  }

  @Test
  void aRoleThatMayWriteButNotSetACascadingKeyAside() {
    pair.inSource("delete from t where id = 2");

    assertRefused(
        role("alter table t add parent int references t on delete set null"),
        "does not own public.t");
  }

  @Test
  void aRuleThatWouldSwallowTheRows() {
    pair.inTarget("create rule swallow as on insert to t do instead nothing");

    assertRefused(pair.target(), "DISABLE RULE swallow");
  }

  @Test
  void inheritanceThatBecamePartitioning() {
    pair.inSource(
            "create table p (id int); create table p1 () inherits (p); insert into p1 values (1)")
        .inTarget(
            "create table p (id int) partition by list (id); create table p1 partition of p default; insert into p values (1)");
    assertRefused(pair.target(), "inherit from public.p");

    pair.inSource("alter table p1 no inherit p");
    assertRefused(pair.target(), "public.p1 is a table of its own");
  }

  @Test
  void aKeyThatCannotBeCompared() {
    pair.inTarget(
        "alter table t alter id type uuid using gen_random_uuid(), alter id set default gen_random_uuid()");

    assertRefused(pair.target(), "key of public.t cannot be compared");
  }

  @Test
  void aView() {
    pair.inTarget("alter table t rename to base; create view t as table base");

    assertRefused(pair.target(), "public.t is a view");
  }

  @Test
  void aTableThatWasAppendedToEvenIfTheRoleCannotSeeThat() {
    expect(
        "verified",
        Cli.run(
            Cli.command(
                "copy", pair.source(), pair.target(), "--include=first", "--if-exists=append")));
    assertRefused(pair.target(), "public.first was appended to");

    assertRefused(role(""), "cannot read the ledger");
  }

  @Test
  void aRowThatSomeoneChangesMeanwhile() {
    Cli.Result result =
        pair.runMeanwhile(
            "Repairing",
            () -> pair.inTarget("update t set v = 'theirs' where id = 1"),
            "repair",
            "--apply");

    refused(result, "Someone changed");
    assertThat(
            pair.target().rows("select v from t where id = 1 union all select v::text from first"))
        .containsExactly("theirs", "1");
  }

  @Test
  void rowsThatTheTargetKeepsInAnHeir() {
    pair.inTarget(
        "create table heir () inherits (t); insert into heir select * from t; delete from only t");

    assertRefused(pair.target(), "public.heir inherits from public.t");
  }
}
