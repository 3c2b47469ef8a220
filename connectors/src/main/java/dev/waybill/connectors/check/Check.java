package dev.waybill.connectors.check;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.proof.ProofPlan;
import java.io.Serializable;
import java.util.List;

/** A check that reads rows. */
public sealed interface Check extends Serializable permits ColumnCheck, OrphanCheck {
  /** The target's rows that it reads, which must be locked beforehand. */
  List<TableName> targetTables();

  /** About how many bytes it reads. */
  long weight();

  /** Reads under the plan's source snapshot and this snapshot of the target. */
  List<CheckResult> run(ProofPlan plan, String targetSnapshot);
}
