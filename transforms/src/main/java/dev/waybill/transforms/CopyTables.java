package dev.waybill.transforms;

import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.connectors.log.Outcome;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** A whole copy, from its plan to its verdict. */
public final class CopyTables extends PTransform<PCollection<CopyPlan>, PCollection<Outcome>> {
  private static final long serialVersionUID = 1L;

  private CopyTables() {}

  public static CopyTables create() {
    return new CopyTables();
  }

  @Override
  public PCollection<Outcome> expand(PCollection<CopyPlan> plans) {
    return plans
        .apply(PrepareTarget.create())
        .apply(LoadTables.create())
        .apply(BuildIndexes.create())
        .apply(Reconcile.create())
        .apply(FinishTarget.create());
  }
}
