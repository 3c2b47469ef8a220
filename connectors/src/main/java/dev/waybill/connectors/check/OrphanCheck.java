package dev.waybill.connectors.check;

import dev.waybill.connectors.Query;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.proof.ProofPlan;
import java.util.List;

/** Counts the target's rows that break a foreign key, whether or not the target enforces it. */
public record OrphanCheck(String table, ForeignKey key, long weight) implements Check {
  @Override
  public List<TableName> targetTables() {
    return List.of(key.table(), key.parent());
  }

  @Override
  public List<CheckResult> run(ProofPlan plan, String targetSnapshot) {
    Query query = plan.target().database().queries().orphans(key);
    long orphans = ColumnCheck.read(plan.target(), targetSnapshot, query, table).get(0).int64(0);
    return List.of(
        CheckResult.of(
            table, "foreign key", key.toString(), "orphans", "0", Long.toString(orphans)));
  }
}
