package dev.waybill.pipeline.plan;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.load.Target;
import dev.waybill.options.Refusal;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Keeps other runs off some tables, in such a way that a refusal leaves nothing in the target. */
record Reservation(Target target, List<TableName> tables) {
  /**
   * Where there is no ledger yet, there is no earlier run to resume, so the checks can come first.
   */
  <T> T around(Supplier<T> planning) {
    if (!target.reservingLeavesTraces()) {
      target.reserve(tables);
      return planning.get();
    }
    T plan = planning.get();
    target.reserve(tables);
    Set<TableName> ours = Set.copyOf(tables);
    if (target.ledger().stream().anyMatch(entry -> ours.contains(entry.table()))) {
      throw new Refusal(
          "Another Waybill run has just loaded these tables. Run this command again.");
    }
    return plan;
  }
}
