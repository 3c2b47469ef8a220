package dev.waybill.connectors.proof;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.check.Check;
import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.Run;
import dev.waybill.connectors.log.Status;
import dev.waybill.connectors.log.TableResult;
import dev.waybill.options.Refusal;
import java.io.Serializable;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a comparison will do.
 *
 * @param subjects each table's result as far as planning knows it: all but the proof
 * @param checks those that have yet to read rows
 * @param settled those that have a result
 * @param log where the verdict goes, unless the launcher keeps it
 */
public record VerifyPlan(
    Run run,
    ProofPlan proof,
    List<TableResult> subjects,
    List<Check> checks,
    List<CheckResult> settled,
    @Nullable Endpoint log)
    implements Serializable {
  public VerifyPlan settling(List<CheckResult> results) {
    List<CheckResult> all =
        Stream.concat(settled.stream(), results.stream())
            .sorted(Comparator.comparing(CheckResult::table))
            .toList();
    return new VerifyPlan(run, proof, subjects, List.of(), all, log);
  }

  public VerifyPlan withSubjects(List<TableResult> others) {
    return new VerifyPlan(run, proof, others, checks, settled, log);
  }

  /** The outcome, given a proof for each pair. Comparing nothing is an error, never a pass. */
  public Outcome outcome(List<Proof> proofs) {
    Map<String, Proof> byName = new HashMap<>();
    for (int i = 0; i < proofs.size(); i++) {
      byName.put(proof.pairs().get(i).name(), proofs.get(i));
    }
    List<TableResult> tables =
        subjects.stream().map(table -> table.withProof(byName.get(table.table()))).toList();
    for (TableResult table : tables) {
      Proof found = table.proof();
      if (table.isDataset() && found != null && found.allSourceRows() + found.targetRows() == 0) {
        throw new Refusal(
            "Both queries of "
                + table.table()
                + " gave no rows, so nothing was compared. Check their conditions, or compare a count.");
      }
    }
    Outcome outcome = new Outcome(run, Instant.now(), tables, settled);
    if (outcome.status() == Status.PARTIAL
        && proofs.stream().allMatch(found -> found.sourceRows() + found.targetRows() == 0)) {
      throw new Refusal("The sample holds no rows, so nothing was compared. Raise --sample.");
    }
    return outcome;
  }
}
