package dev.waybill.pipeline.cli;

import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Status;
import dev.waybill.connectors.proof.ProofPlan;
import dev.waybill.connectors.proof.Sums;
import dev.waybill.connectors.proof.Survey;
import dev.waybill.connectors.proof.TablePair;
import dev.waybill.options.CopySettings;
import dev.waybill.options.Job;
import dev.waybill.options.ProofSettings;
import dev.waybill.pipeline.graph.Graph;
import dev.waybill.pipeline.plan.CopyPlanner;
import dev.waybill.pipeline.plan.PlannedCopy;
import dev.waybill.pipeline.plan.Sides;
import dev.waybill.pipeline.report.Report;
import dev.waybill.pipeline.report.Terminal;
import dev.waybill.transforms.Comparing;
import dev.waybill.transforms.CopyTables;
import dev.waybill.transforms.DigestTables;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code waybill copy}. */
@Command(
    header = "Create missing tables, copy, index and verify.",
    description =
        "The same command resumes a copy that was stopped. Beam's own options pass through.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  waybill copy postgresql://app@old-host/shop postgresql://app@new-host/shop",
      "  waybill copy $OLD $NEW --include 'sales\\..*' --exclude '.*_tmp' --jobs 8",
      "  waybill copy $OLD $NEW --if-exists replace --max-rejects 100 --json"
    })
final class CopyVerb extends ReportingVerb {
  @Mixin JobFlags jobFlags = new JobFlags();
  @Mixin CopyFlags copyFlags = new CopyFlags();
  @Mixin ProofFlags proofFlags = new ProofFlags();

  CopyVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  Report report() {
    Graph.check(jobFlags.beamFlags);
    Job job = jobFlags.job();
    CopySettings settings = copyFlags.settings();
    ProofSettings proof = proofFlags.settings();
    try (Graph<CopyPlan, Outcome> graph =
        Graph.start(
            jobFlags.beamFlags,
            job.jobs(),
            CopyPlan.class,
            Outcome.class,
            plans -> plans.apply(CopyTables.create()))) {
      Sides sides = Sides.open(run, job);
      sides.notes().forEach(progress::say);
      Optional<Logbook> alsoLog = logFlags.writable(run);
      PlannedCopy planned =
          new CopyPlanner(sides, settings, proof).reserveAndPlan(started, this::firstPass);
      CopyPlan plan = planned.plan();
      alsoLog.ifPresent(log -> log.begin(plan.run()));
      progress.expect(plan.chunks());
      begin(
          new Underway(
              plan.tables().stream().map(table -> table.load().name()).toList(),
              reason -> {
                alsoLog.ifPresent(log -> log.fail(plan.run(), reason));
                plan.target().database().log().fail(run, reason);
              },
              "Nothing is verified. Run the same command to resume, or waybill forget TARGET to give up."));
      Outcome outcome = graph.run(plan);
      alsoLog.ifPresent(log -> log.finish(outcome));
      return new Report(
          outcome,
          planned.notes(),
          plan.schema().notCarriedOver(),
          plan.schema().restCommand(),
          next(plan, outcome),
          progress.end());
    }
  }

  private List<Sums> firstPass(ProofPlan plan) {
    progress.say("Checking what an earlier run wrote against the source.");
    try (Graph<Comparing, Comparing.Summed> graph =
        Graph.start(
            jobFlags.beamFlags,
            jobFlags.jobs,
            Comparing.class,
            Comparing.Summed.class,
            input -> input.apply(DigestTables.create()))) {
      List<Sums> sums = graph.run(new Comparing(plan, "")).sums();
      Survey.release(sums.stream().map(Sums::survey).toList());
      return sums;
    }
  }

  private static String next(CopyPlan plan, Outcome outcome) {
    if (outcome.status() != Status.DIFFERENT && outcome.rejected() > 0) {
      return plan.target().database().target().wayToRejects();
    }
    if (plan.tables().stream().anyMatch(table -> table.load().isStaged())) {
      return "nothing was appended; run the same command again";
    }
    if (plan.tables().stream()
        .anyMatch(table -> table.pair().scope() != TablePair.Scope.THE_SAME_ROWS)) {
      return "this job has appended already; to append again, first run waybill forget --finished TARGET";
    }
    return "waybill repair SOURCE TARGET, or copy again with --if-exists replace";
  }
}
