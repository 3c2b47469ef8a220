package dev.waybill.transforms;

import dev.waybill.connectors.Relations;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.check.Check;
import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.proof.ProofPlan;
import dev.waybill.connectors.proof.VerifyPlan;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** Runs a plan's column and foreign-key checks, and settles them in it. */
public final class RunChecks extends PTransform<PCollection<VerifyPlan>, PCollection<VerifyPlan>> {
  private static final long serialVersionUID = 1L;

  private RunChecks() {}

  public static RunChecks create() {
    return new RunChecks();
  }

  @Override
  public PCollection<VerifyPlan> expand(PCollection<VerifyPlan> plans) {
    return plans.apply(new Wave<>(VerifyPlan.class, RunChecks::check));
  }

  private record Results(List<CheckResult> all) implements Serializable {}

  private static Work<Results, VerifyPlan> check(VerifyPlan plan) {
    ProofPlan proof = plan.proof().withPairs(List.of());
    Watchers.of(proof.target()).stage("Running the checks");
    List<TableName> tables =
        plan.checks().stream().flatMap(check -> check.targetTables().stream()).toList();
    String snapshot =
        proof.target().database().snapshot(all -> Relations.readable(all, tables)).id();
    return Work.of(
        Lanes.deal(plan.checks(), Check::weight, proof.target().connections()),
        lane ->
            new Results(
                lane.stream().flatMap(check -> check.run(proof, snapshot).stream()).toList()),
        lanes -> {
          proof.target().database().release(snapshot);
          return plan.settling(lanes.stream().flatMap(lane -> lane.all.stream()).toList());
        });
  }
}
