package dev.waybill.connectors.repair;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.load.SchemaPlan;
import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.log.Fixes;
import dev.waybill.connectors.proof.Sums;
import dev.waybill.connectors.proof.Survey;
import dev.waybill.connectors.proof.VerifyPlan;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Everything that a repair will do.
 *
 * @param loads how to write each of the proof's pairs, in order
 */
public record RepairPlan(VerifyPlan verify, List<TableLoad> loads, SchemaPlan.Completion completion)
    implements Serializable {
  /** Makes all fixes in one transaction, and says what they were in the plan for verifying them. */
  public VerifyPlan apply(List<Sums> sums) {
    Database target = verify.proof().target().database();
    Map<String, Fixes> made = new HashMap<>();
    if (!sums.isEmpty()) {
      Survey first = sums.get(0).survey();
      try (RepairTransaction transaction =
          target.repair(first.target().snapshot(), () -> Survey.release(List.of(first)))) {
        for (int i = 0; i < sums.size(); i++) {
          made.put(loads.get(i).name(), Mender.gather(transaction, loads.get(i), sums.get(i)));
        }
        transaction.commit();
      }
    }
    completion.run(target);
    return verify.withSubjects(
        verify.subjects().stream()
            .map(table -> table.withFixes(made.getOrDefault(table.table(), Fixes.NONE)))
            .toList());
  }
}
