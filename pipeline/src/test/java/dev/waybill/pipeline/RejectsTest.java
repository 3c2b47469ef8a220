package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RejectsTest extends CopyTestBase {
  private static final String GOOD_ROWS = "(select * from t where id % 2000 <> 0)";

  @BeforeEach
  void twoRowsBreakACheckOfTheTarget() {
    source.run(NUMBERS);
    target.run(
        "create table t (id int primary key constraint picky check (id % 2000 <> 0), v text)");
  }

  private void assertPartial(Cli.Result result) {
    assertEnded(result, 1, "partial");
    assertThat(result.table("public.t").path("rejected").asInt()).isEqualTo(2);
    assertThat(target.contents("t")).isEqualTo(source.contents(GOOD_ROWS));
    assertThat(
            target.rows(
                "select key from waybill.rejects join waybill.loads using (generation, table_schema, table_name) where table_name = 't'"))
        .containsExactlyInAnyOrder("id=2000", "id=4000");
  }

  @Test
  void aBadRowStopsTheRunAndIsNamed() {
    assertFailed(copy(), "Row id=2000 of public.t", "picky", "--max-rejects");
    assertThat(target.rows("table t")).isEmpty();
  }

  @Test
  void goodRowsLandAndBadOnesAreLoggedOnceWithTheirReason() {
    assertPartial(copy("--max-rejects=2", SMALL_CHUNKS));
    String before = rowVersions("t");

    assertPartial(copy("--max-rejects=2", SMALL_CHUNKS));
    assertThat(rowVersions("t")).isEqualTo(before);
    assertThat(
            target.rows(
                "select row_values ->> 'v' = md5(row_values ->> 'id') and reason ~ 'picky' from waybill.rejects"))
        .containsExactly("t", "t");
  }

  @Test
  void theLimitCountsAcrossChunksAndAHigherOneResumes() {
    assertFailed(copy("--max-rejects=1", SMALL_CHUNKS), "raise --max-rejects");

    assertPartial(copy("--max-rejects=2", SMALL_CHUNKS));
  }

  @Test
  void aResumedRunThatAllowsNoRejectsKeepsNone() {
    assertFailed(copy("--max-rejects=1", SMALL_CHUNKS), "raise --max-rejects");
    target.run("alter table t drop constraint picky");

    assertCopied(copy(SMALL_CHUNKS), "t");
  }

  @Test
  void replaceThatAllowsNoRejectsTriesThemAgain() {
    assertPartial(copy("--max-rejects=2"));
    target.run("alter table t drop constraint picky");

    assertCopied(copy("--if-exists=replace"), "t");
  }

  @Test
  void rejectsAreNeverPlainSuccessEvenWithoutAProof() {
    assertPartial(copy("--max-rejects=2", "--no-verify"));
  }

  @Test
  void rowsWithArraysAndGeneratedColumnsAreRejectedWhole() {
    String columns =
        "alter table t add tags text[] default '{a,NULL}', add span int4range default '[1,5)', add twice int generated always as (id * 2) stored";
    source.run(columns);
    target.run(columns);

    assertPartial(copy("--max-rejects=5"));
    assertThat(target.rows("select distinct row_values ->> 'tags' from waybill.rejects"))
        .containsExactly("{a,NULL}");
    assertPartial(copy("--max-rejects=5"));
    assertPartial(copy());
  }

  @Test
  void anAppendSetsBadRowsAsideAndAddsTheRestOnce() {
    target.run("insert into t values (-1, 'theirs')");

    assertEnded(copy("--max-rejects=2", "--if-exists=append"), 1, "partial");
    assertEnded(copy("--max-rejects=2", "--if-exists=append"), 1, "partial");

    assertThat(target.contents("(select * from t where id <> -1)"))
        .isEqualTo(source.contents(GOOD_ROWS));
    assertThat(target.value("select count(*) from waybill.rejects")).isEqualTo("2");
  }

  @Test
  void aRejectDoesNotHideAnotherDifference() {
    assertPartial(copy("--max-rejects=2"));
    target.run("delete from t where id = 1");

    Cli.Result result = copy("--max-rejects=2");

    assertEnded(result, 1, "different");
    assertThat(result.table("public.t").path("onlySource").asInt()).isOne();
  }
}
