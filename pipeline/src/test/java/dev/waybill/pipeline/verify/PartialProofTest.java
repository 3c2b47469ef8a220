package dev.waybill.pipeline.verify;

import static dev.waybill.pipeline.verify.Results.expect;
import static dev.waybill.pipeline.verify.Results.samples;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.pipeline.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartialProofTest {
  private final Pair pair =
      Pair.of(
          "create table t (id int primary key, v int); insert into t select generate_series(1, 500), 0");

  @ParameterizedTest
  @ValueSource(strings = {"auto", "client"})
  void aSampleIsRepeatableAndNeverCalledAProof(String hash) {
    Cli.Result equal = expect("partial", pair.verify("--sample=10", "--hash", hash));
    int rows = equal.table("public.t").get("sourceRows").asInt();
    assertThat(rows).isBetween(25, 75);
    assertThat(equal.table("public.t").get("status").asText()).isEqualTo("unverified");
    assertThat(equal.json().get("verdict").asText())
        .contains("NOT VERIFIED", rows + " of 500 rows");

    pair.inTarget("update t set v = 1");

    assertThat(samples(pair.verify("--sample=10", "--hash", hash), "public.t"))
        .hasSize(rows)
        .isEqualTo(samples(pair.verify("--sample=10", "--hash", hash), "public.t"));
  }

  @Test
  void aSecondReadingTellsARowInFlightFromAFault() {
    pair.inSource("update t set v = 1 where id in (1, 2)");

    Cli.Result faulty = expect("different", verifyWhileArrives(1));
    assertThat(samples(faulty, "public.t")).containsExactly("changed {id:2} [v]");
    assertThat(faulty.table("public.t").get("inFlight").asInt()).isEqualTo(1);

    assertThat(expect("partial", verifyWhileArrives(2)).json().get("verdict").asText())
        .contains("NOT VERIFIED", "Equal when read");
  }

  /** The row reaches the target as the command announces its wait. */
  private Cli.Result verifyWhileArrives(int id) {
    return pair.runMeanwhile(
        "Waiting",
        () -> pair.inTarget("update t set v = 1 where id = " + id),
        "verify",
        "--recheck-after=1");
  }
}
