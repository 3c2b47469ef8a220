package dev.waybill.transforms;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.proof.VerifyPlan;
import java.util.List;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** A whole comparison, from its plan to its verdict in the log tables. */
public final class VerifyTables extends PTransform<PCollection<VerifyPlan>, PCollection<Outcome>> {
  private static final long serialVersionUID = 1L;

  private final Reconcile reconcile;

  private VerifyTables(Reconcile reconcile) {
    this.reconcile = reconcile;
  }

  /** A plan with checks must pass through {@link RunChecks} first. */
  public static VerifyTables create() {
    return new VerifyTables(Reconcile.create());
  }

  /** See {@link MatchRows#withRecheck}. */
  public VerifyTables withRecheck() {
    return new VerifyTables(reconcile.withRecheck());
  }

  @Override
  public PCollection<Outcome> expand(PCollection<VerifyPlan> plans) {
    return plans
        .apply("Begin", ParDo.of(new Each<>(VerifyTables::begin)))
        .setCoder(SerializableCoder.of(Comparing.class))
        .apply(reconcile)
        .apply("Verdict", ParDo.of(new Each<>(VerifyTables::conclude)))
        .setCoder(SerializableCoder.of(Outcome.class));
  }

  private static List<Comparing> begin(VerifyPlan plan) {
    if (!plan.checks().isEmpty()) {
      throw new IllegalStateException("The plan has checks that RunChecks has not run");
    }
    return List.of(new Comparing(plan.proof(), plan));
  }

  private static List<Outcome> conclude(Comparing.Proven proven) {
    VerifyPlan plan = (VerifyPlan) proven.input().context();
    Outcome outcome = plan.outcome(proven.proofs());
    Endpoint log = plan.log();
    if (log != null) {
      log.database().log().finish(outcome);
    }
    return List.of(outcome);
  }
}
