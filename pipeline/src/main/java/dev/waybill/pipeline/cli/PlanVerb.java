package dev.waybill.pipeline.cli;

import dev.waybill.options.Job;
import dev.waybill.pipeline.graph.Graph;
import dev.waybill.pipeline.plan.CopyPlanner;
import dev.waybill.pipeline.plan.Sides;
import dev.waybill.pipeline.report.PlanReport;
import dev.waybill.pipeline.report.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code waybill plan}. */
@Command(
    header = "Show the tables, types, chunks, steps and SQL of a copy; change nothing.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {"", "Example:", "  waybill plan $OLD $NEW --if-exists replace"})
final class PlanVerb extends Verb {
  @Mixin Addresses addresses = new Addresses();
  @Mixin JobFlags jobFlags = new JobFlags();
  @Mixin CopyFlags copyFlags = new CopyFlags();
  @Mixin ProofFlags proofFlags = new ProofFlags();

  PlanVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  int work() {
    Graph.check(jobFlags.beamFlags);
    return plan(this, addresses.job(jobFlags), copyFlags, proofFlags);
  }

  static int plan(Verb verb, Job job, CopyFlags copyFlags, ProofFlags proofFlags) {
 CopyPlanner planner = new CopyPlanner(Sides.open(verb.run(), job), copyFlags.settings(job.mapping()), proofFlags.settings());
    PlanReport report = PlanReport.of(planner.preview(verb.started()));
    return verb.answer(report, report::print);
  }
}
