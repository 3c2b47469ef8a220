package dev.waybill.pipeline.cli;

import dev.waybill.options.job.JobFile;
import dev.waybill.pipeline.graph.Graph;
import dev.waybill.pipeline.plan.CopyPlanner;
import dev.waybill.pipeline.plan.JobTable;
import dev.waybill.pipeline.plan.Listing;
import dev.waybill.pipeline.plan.PlannedCopy;
import dev.waybill.pipeline.plan.Sides;
import dev.waybill.pipeline.report.PlanReport;
import dev.waybill.pipeline.report.Terminal;
import dev.waybill.pipeline.run.Agenda;
import dev.waybill.pipeline.run.PartsAhead;
import dev.waybill.pipeline.run.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code waybill plan}. */
@Command(
    header = "Show the tables, types, chunks, steps and SQL of a copy; change nothing.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  waybill plan $OLD $NEW --if-exists replace",
      "  waybill plan --job shop.yaml"
    })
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
    JobFile file = addresses.file();
    if (file != null) {
      return plan(
          new Stages(this, file, jobFlags, copyFlags.settings(file), proofFlags.settings()),
          List.of());
    }
    CopyPlanner planner =
        new CopyPlanner(
            Sides.open(run(), addresses.job(jobFlags)),
            copyFlags.settings(null),
            proofFlags.settings());
    PlanReport report = PlanReport.of(planner.preview(started()));
    return answer(report, report::print);
  }

  /** A job file's order, and the plan of the tables that can be planned before it runs. */
  static int plan(Stages stages, List<String> batches) {
    Agenda agenda = Agenda.of(stages.file(), batches, stages::overview);
    PartsAhead.check(stages.file(), agenda.stages(), stages.copying().ifExists(), stages::overview);
    List<JobTable> clear = agenda.foreseeable();
    Optional<PlannedCopy> planned =
        clear.isEmpty()
            ? Optional.empty()
            : Optional.of(stages.preview(agenda.narrow(stages.job(), clear)));
    List<String> costliest =
        planned.stream()
            .flatMap(copy -> copy.plan().chunks().stream())
            .map(chunk -> chunk.load().name())
            .distinct()
            .toList();
    List<String> notes = new ArrayList<>(agenda.notes());
    List<JobTable> later =
        agenda.stages().stream()
            .filter(Stage.Wave.class::isInstance)
            .flatMap(wave -> wave.tables().stream())
            .filter(table -> !clear.contains(table))
            .toList();
    if (!later.isEmpty()) {
      notes.add("Planned only once the steps before them have run: " + Listing.of(later) + ".");
    }
    PlanReport report =
        planned
            .map(PlanReport::of)
            .orElseGet(PlanReport::empty)
            .inOrder(
                agenda.batches().stream()
                    .map(batch -> batch.sorted(costliest).line("planned", List.of()))
                    .toList(),
                notes);
    return stages.verb().answer(report, report::print);
  }
}
