package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class IfExistsTest extends CopyTestBase {
  private static final String OCCUPIED =
      "create table t (id int primary key, v text); insert into t values (-1, 'theirs');";

  @Test
  void aTableThatHoldsRowsIsRefusedByDefault() {
    source.run(NUMBERS);
    target.run(OCCUPIED);

    assertRefused(copy(), "already has rows in public.t", "--if-exists replace");
    assertThat(target.rows("table t")).containsExactly("-1|theirs");
  }

  @Test
  void replaceEmptiesEachKindOfTableAndNoOther() {
    source.run(
        "create table c as select 1 id; create table p as select 2 id; create table t as select generate_series(1, 9) id");
    target.run(
        """
        create table p (id int); create table c () inherits (p); create table bystander () inherits (p);
        create table t (id int) partition by hash (id);
        create table t0 partition of t for values with (modulus 2, remainder 0);
        create table t1 partition of t for values with (modulus 2, remainder 1);
        insert into p values (-1); insert into c values (-2); insert into bystander values (-3); insert into t values (-4)
        """);

    Cli.Result result = copy("--if-exists=replace");

    assertThat(target.rows("table bystander")).containsExactly("-3");
    assertEnded(result, 1, "different");
    assertThat(result.table("public.p").path("faults").toString()).contains("public.bystander");
    target.run("delete from bystander");
    assertCopied(copy(), "only p", "c", "t");
  }

  @Test
  void replaceNeverCascadesToATableOutsideTheJob() {
    source.run(NUMBERS);
    target.run(
        OCCUPIED
            + "create table c (t int references t on delete cascade); insert into c values (-1)");

    List<String> before = definitions(target);

    assertFailed(copy("--if-exists=replace"), "public.c", "(t)=(-1)");
    assertThat(target.rows("table c")).containsExactly("-1");

    target.run("update c set t = 1");
    assertCopied(copy("--if-exists=replace"), "t");
    assertThat(definitions(target)).isEqualTo(before);
  }

  @Test
  void appendKeepsTheTargetsRowsAndAddsNothingTheSecondTime() {
    source.run(Shop.SCHEMA + Shop.ROWS);
    target.run(
        Shop.SCHEMA
            + "insert into customer values (-1, 'theirs'); insert into notes values ('twice')");
    List<String> before = definitions(target);

    assertCopied(
        copy("--if-exists=append"), "orders", "audit", "(select * from customer where id > 0)");
    assertCopied(copy("--if-exists=append"), "orders", "audit");

    assertThat(target.value("select (select count(*) from customer), (select count(*) from notes)"))
        .isEqualTo("501|4");
    assertThat(definitions(target)).isEqualTo(before);
    assertThat(target.rows("select from pg_class where relname ~ '^stage_'")).isEmpty();
  }

  @Test
  void aConflictingAppendChangesNoTableAndFinishesOnceTheConflictIsGone() {
    source.run(NUMBERS + "create table other as select 1 id");
    target.run(OCCUPIED + "insert into t values (4000, 'clash'); create table other (id int)");
    String before = rowVersions("t");

    assertFailed(copy("--if-exists=append"), "Nothing was appended", "(id)=(4000)");
    assertThat(rowVersions("t")).isEqualTo(before);
    assertThat(target.rows("table other")).isEmpty();

    target.run("delete from t where id = 4000");
    assertCopied(copy("--if-exists=append"), "other", "(select * from t where id > 0)");
  }

  @Test
  void aFinishedJobRunAgainWritesNoRowAndStillFindsADifference() {
    source.run(NUMBERS);
    assertCopied(copy(), "t");
    String before = rowVersions("t");

    assertCopied(copy(), "t");
    assertCopied(copy("--if-exists=replace"), "t");
    assertThat(rowVersions("t")).isEqualTo(before);

    target.run("update t set v = 'altered' where id = 9");
    Cli.Result altered = copy();
    assertEnded(altered, 1, "different");
    assertThat(altered.table("public.t").path("changed").asInt()).isOne();
    assertThat(target.value("select v from t where id = 9")).isEqualTo("altered");

    assertCopied(copy("--if-exists=replace"), "t");
  }

  @Test
  void replacingAParentAloneKeepsTheChildThatStillMatches() {
    source.run(Shop.SCHEMA + Shop.ROWS);
    assertCopied(copy(), Shop.TABLES);
    List<String> before = definitions(target);
    source.run("update customer set name = 'renamed' where id = 3");

    assertCopied(copy("--if-exists=replace"), Shop.TABLES);
    assertThat(definitions(target)).isEqualTo(before);
  }
}
