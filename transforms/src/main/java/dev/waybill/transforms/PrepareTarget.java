package dev.waybill.transforms;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Step;
import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.connectors.load.TableCopy;
import dev.waybill.options.Refusal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** Writes the ledger, sets indexes, keys and triggers aside, and creates the missing tables. */
public final class PrepareTarget extends PTransform<PCollection<CopyPlan>, PCollection<CopyPlan>> {
  private static final long serialVersionUID = 1L;

  private PrepareTarget() {}

  public static PrepareTarget create() {
    return new PrepareTarget();
  }

  @Override
  public PCollection<CopyPlan> expand(PCollection<CopyPlan> plans) {
    return plans.apply(new Wave<>(CopyPlan.class, PrepareTarget::prepare));
  }

  private static Work<Boolean, CopyPlan> prepare(CopyPlan plan) {
    Watchers.of(plan.target()).stage("Preparing the target");
    try {
      plan.target()
          .database()
          .target()
          .prepare(
              plan.run(), plan.schema(), plan.unfinished().stream().map(TableCopy::entry).toList());
    } catch (Failure failure) {
      // That was one transaction, so unless the connection broke, nothing has changed.
      throw failure.mayPass() ? failure : new Refusal(String.valueOf(failure.getMessage()));
    }
    return StepLanes.inParallel(
        plan.target(),
        Step.Phase.TABLES,
        done -> {
          plan.target().database().target().recordTables();
          Watchers.of(plan.target()).stage("Copying");
          return plan;
        });
  }
}
