package dev.waybill.transforms;

import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.proof.VerifyPlan;
import dev.waybill.connectors.repair.RepairPlan;
import java.util.List;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** Finds the rows that differ, fixes them all in one transaction, and compares again. */
public final class RepairTables extends PTransform<PCollection<RepairPlan>, PCollection<Outcome>> {
  private static final long serialVersionUID = 1L;

  private RepairTables() {}

  public static RepairTables create() {
    return new RepairTables();
  }

  @Override
  public PCollection<Outcome> expand(PCollection<RepairPlan> plans) {
    return plans
        .apply(
            "Begin",
            ParDo.of(
                new Each<RepairPlan, Comparing>(
                    plan -> List.of(new Comparing(plan.verify().proof(), plan)))))
        .setCoder(SerializableCoder.of(Comparing.class))
        .apply(DigestTables.create())
        .apply("Fix", ParDo.of(new Each<>(RepairTables::fix)))
        .setCoder(SerializableCoder.of(VerifyPlan.class))
        .apply(VerifyTables.create());
  }

  private static List<VerifyPlan> fix(Comparing.Summed summed) {
    Watchers.of(summed.input().plan().target()).stage("Repairing");
    return List.of(((RepairPlan) summed.input().context()).apply(summed.sums()));
  }
}
