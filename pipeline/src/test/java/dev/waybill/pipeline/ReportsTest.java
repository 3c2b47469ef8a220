package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportsTest extends CopyTestBase {
  @Test
  void planShowsTheWorkAndChangesNothing() {
    source.run(Shop.SCHEMA + Shop.ROWS + "create table fresh (id int)");
    target.run(Shop.SCHEMA + "insert into notes values ('theirs')");
    String catalog =
        "(select xmin, oid, relfilenode from pg_class union all select xmin, oid, 0 from pg_namespace)";
    String before = target.contents(catalog);

    Cli.Result plan =
        Cli.run(Cli.command("plan", source, target, "--if-exists=replace", SMALL_CHUNKS));

    assertEnded(plan, 0, "planned");
    assertThat(
            Stream.of("fresh", "orders", "notes")
                .map(table -> plan.table("public." + table).path("action").asText()))
        .containsExactly("create and load", "load", "empty and load");
    assertThat(plan.table("public.orders").path("chunks").asInt()).isGreaterThan(10);
    assertThat(Cli.run("plan", source.url(), target.url(), "--if-exists=replace").out())
        .contains("large_orders", "truncate", "PLANNED");
    assertThat(target.contents(catalog)).isEqualTo(before);
    assertThat(target.rows("table notes")).containsExactly("theirs");
  }

  @Test
  void theReportTheLogTablesAndStatusAgree() {
    source.run(NUMBERS);
    assertThat(Cli.run("status", target.url()).out()).contains("No runs");

    Cli.Result result = copy();

    assertCopied(result, "t");
    JsonNode table = result.table("public.t");
    assertThat(
            Stream.of(
                    "status",
                    "copied",
                    "rejected",
                    "sourceRows",
                    "targetRows",
                    "changed",
                    "onlySource",
                    "onlyTarget")
                .map(field -> table.path(field).asText()))
        .containsExactly("match", "5000", "0", "5000", "5000", "0", "0", "0");
    String run = result.json().path("run").asText();
    assertThat(
            target.rows(
                "select run, runs.status, copied from waybill.runs join waybill.results using (run)"))
        .containsExactly(run + "|verified|5000");
    assertThat(Cli.run("status", target.url()).out())
        .contains(run, "verified", "public.t", "5,000");
  }

  @Test
  void aCopyWithoutAProofNeverSaysVerified() {
    source.run(NUMBERS);

    Cli.Result result = Cli.run("copy", source.url(), target.url(), "--no-verify");

    assertThat(result.status()).isZero();
    assertThat(result.out().lines())
        .anyMatch(line -> line.startsWith("NOT VERIFIED"))
        .noneMatch(line -> line.startsWith("VERIFIED"));
    assertThat(target.contents("t")).isEqualTo(source.contents("t"));
  }

  @Test
  void aFailedRunCallsNoTableEqual() {
    source.run("create table good as select 1 id; create table bad as select null::int id");
    target.run("create table bad (id int not null)");

    Cli.Result result = copy();

    assertFailed(result, "public.bad");
    assertThat(result.json().path("tables").findValuesAsText("status"))
        .containsExactly("failed", "failed");
  }
}
