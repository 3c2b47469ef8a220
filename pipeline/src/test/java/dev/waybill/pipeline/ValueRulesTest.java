package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waybill.pipeline.engines.Runs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ValueRulesTest extends CopyTestBase {
  private static final String[] RULES = {
    "--rule=price=round",
    "--rule=t.day=cut-time",
    "--rule=cut-fraction",
    "--rule=wall=zone:Europe/Paris",
    "--rule=public.t.note=empty-as-null"
  };
  private static final String[] TYPES = {
    "--type=price=numeric(6,2)",
    "--type=day=date",
    "--type=fine=timestamp(0)",
    "--type=t.wall=timestamptz"
  };
  private static final List<String> ADJUSTED =
      List.of(
          "1|1.01|2024-01-02|2024-01-02 10:00:00|2024-07-01 10:00:00+00|null",
          "2|2.00|2024-01-03|2024-01-03 10:00:00|null|kept");

  @BeforeEach
  void fill() {
    source.run(
        """
        create table t (id int primary key, price numeric, day timestamp, fine timestamp, wall timestamp, note text not null);
        insert into t values (1, 1.005, '2024-01-02 23:59', '2024-01-02 10:00:00.9', '2024-07-01 12:00', ''),
                             (2, 2, '2024-01-03', '2024-01-03 10:00', null, 'kept')
        """);
  }

  private Cli.Result run(String verb, String[] settings, String... more) {
    return Cli.run(Cli.command(verb, source, target, with(settings, more)));
  }

  private static String[] with(String[] flags, String... more) {
    return Stream.concat(Stream.of(flags), Stream.of(more)).toArray(String[]::new);
  }

  private void assertAdjustedAndCounted(Cli.Result result) {
    assertThat(target.rows("select * from t order by id")).isEqualTo(ADJUSTED);
    assertThat(result.table("public.t").get("rules"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrder(
            "price had 1 value rounded to 2 decimals",
            "day had 1 value cut to the day",
            "fine had 1 value cut to 0 digits after the second",
            "wall had 1 value read as the time in Europe/Paris",
            "note had 1 value made NULL, being empty");
  }

  @Test
  void copyVerifyChecksAndRepairApplyTheSameRules() {
    assertAdjustedAndCounted(Runs.verified(run("copy", RULES, TYPES)));
    assertAdjustedAndCounted(
        Runs.verified(
            run(
                "verify",
                RULES,
                "--check=sum",
                "--check=count:note",
                "--check=max",
                "--group-by=day")));
    Runs.different(run("verify", new String[] {"--rule=wall=zone:Europe/Paris"}));

    target.run("update t set price = 1, note = '' where id = 1; delete from t where id = 2");
    Runs.different(run("verify", RULES));
    assertAdjustedAndCounted(Runs.verified(run("repair", RULES, "--apply")));
  }

  @Test
  void aCopyWithNoProofStillCountsItsChanges() {
    assertAdjustedAndCounted(
        Runs.ended(run("copy", with(RULES, TYPES), "--no-verify"), 0, "unverified"));
  }

  @Test
  void withoutItsRuleAValueStopsTheCopyWhichGoesOnOnceItIsGiven() {
    assertFailed(copy(TYPES[0]), "id=1", "1.005", "--rule price=round");
    assertCopied(copy(TYPES[0], RULES[0]));
    assertThat(target.value("select price from t where id = 1")).isEqualTo("1.01");
  }

  @Test
  void aMisspeltColumnIsRefusedBeforeAnythingChanges() {
    assertRefused(
        copy("--rule=prize=round", "--type=t.dya=date"),
        "--rule names prize",
        "--type names t.dya");
    assertRefused(copy("--rule=price=rounded"), "names no rule", "cut-time");
    assertRefused(copy("--type=price=numerik"), "numerik");
    assertTargetHasNoTables();
    assertRefused(run("verify", new String[] {"--rule=prize=round"}), "--rule names prize");
  }
}
