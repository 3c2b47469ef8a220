package dev.waybill.pipeline.verify;

import static dev.waybill.pipeline.verify.Results.counts;
import static dev.waybill.pipeline.verify.Results.elements;
import static dev.waybill.pipeline.verify.Results.expect;
import static dev.waybill.pipeline.verify.Results.refused;
import static dev.waybill.pipeline.verify.Results.samples;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waybill.pipeline.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
  private static final Pair PAIR =
      Pair.of(
              "create table t (id int primary key, amount numeric, ts timestamp, email text, code text, note text)")
          .inSource(
              "insert into t values (1, 10, '2024-01-01 00:00:00.000001', 'A@x', '7', 'old'), (2, null, null, null, null, null)")
          .inTarget(
              "insert into t values (1, 10.01, '2024-01-01 00:00:00.000002', 'a@X', 'C7', 'new'), (2, null, null, null, null, null)");

  private static Cli.Result verify(String amount, String seconds) {
    return PAIR.verify(
        "--ignore-column",
        "note",
        "--compare",
        "t.email=lower(email)",
        "--compare-source",
        "code='C' || code",
        "--tolerance",
        "amount=" + amount,
        "--tolerance",
        "public.t.ts=" + seconds);
  }

  @Test
  void everyRuleInForceIsListed() {
    Cli.Result result = expect("verified", verify("0.01", "0.000001"));

    JsonNode table = result.table("public.t");
    assertThat(elements(table.get("rules")).map(JsonNode::asText))
        .containsExactlyInAnyOrder(
            "amount may differ by 0.01",
            "ts may differ by 0.000001 s",
            "email in the source is read as lower(email)",
            "email in the target is read as lower(email)",
            "code in the source is read as 'C' || code");
    assertThat(table.get("notCompared").toString()).contains("note (left out)");
    assertThat(table.get("tolerated").asInt()).isEqualTo(1);
    assertThat(result.json().get("verdict").asText()).contains("all but 1 column, under 5 rules");
  }

  @Test
  void aToleranceEndsExactlyAtItsAmount() {
    assertThat(samples(expect("different", verify("0.00999", "0.0000009")), "public.t"))
        .containsExactly("changed {id:1} [amount,ts]");
  }

  @Test
  void nullAndNaNAreNearNothing() {
    Pair pair =
        Pair.of(
                "create table t (id int primary key, v float8); insert into t values (1, 0), (2, 0), (3, 0)")
            .inTarget("update t set v = (array[null, 'NaN', 1]::float8[])[id]");

    assertThat(
            counts(
                pair.verify("--tolerance", "v=1e99", "--compare-target", "id=id + 0"), "public.t"))
        .containsExactly(1, 2, 0, 0, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "--ignore-column, amuont, amuont",
    "--tolerance, amuont=1, amuont",
    "--compare, amuont=1, amuont",
    "--compare-target, amount=amuont, amuont",
    "--compare, amount=sum(amount), aggregate",
    "--key, amuont, amuont",
    "--key, other:id, other",
    "--check, sum:amuont, amuont",
    "--tolerance, email=1, suits numbers",
    "--tolerance, id=1, key of other columns"
  })
  void aRuleThatCannotApplyIsRefused(String flag, String value, String words) {
    refused(PAIR.verify(flag, value), words);
  }
}
