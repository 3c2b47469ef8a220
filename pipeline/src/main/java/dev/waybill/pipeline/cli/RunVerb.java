package dev.waybill.pipeline.cli;

import java.util.ArrayList;
import picocli.CommandLine.Command;
import java.nio.file.Files;
import dev.waybill.pipeline.graph.Graph;
import dev.waybill.options.job.JobFile;
import dev.waybill.options.job.JobFiles;
import java.util.List;
import dev.waybill.pipeline.plan.Listing;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import java.nio.file.Path;
import dev.waybill.options.Refusal;
import dev.waybill.pipeline.report.Report;
import dev.waybill.pipeline.report.Terminal;
/** {@code waybill run}. */
@Command(
    header = "Run a job file: its batches in order, with their tables, steps and comparisons.",
    description = "A flag overrides the file's key. The same command resumes a job that was stopped.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  waybill run",
      "  waybill run shop.yaml production.yaml --batch history --html report.html"
    })
final class RunVerb extends ReportingVerb {
  private static final List<String> USUAL_NAMES = List.of("waybill.yaml", "waybill.yml", "waybill.json");

  @Parameters(
      paramLabel = "JOB",
      description = "Job files, which merge in order. Default: waybill.yaml, .yml or .json in this folder.")
  List<Path> paths = new ArrayList<>();

  @Mixin JobFlags jobFlags = new JobFlags();
  @Mixin CopyFlags copyFlags = new CopyFlags();
  @Mixin ProofFlags proofFlags = new ProofFlags();

  RunVerb(Terminal terminal) {
    super(terminal);
  }

  /** The one place where this verb's files become a job. */
  private JobFile jobFile() {
    return JobFiles.read(paths.isEmpty() ? usualFile() : paths);
  }

  private static List<Path> usualFile() {
    List<Path> found = USUAL_NAMES.stream().map(Path::of).filter(Files::exists).toList();
    if (found.size() != 1) {
      throw new Refusal(
          found.isEmpty()
              ? "This folder has no waybill.yaml. Name a job file, or write one with: waybill init SOURCE TARGET"
              : "This folder has " + Listing.of(found) + ". Name the one to run.");
    }
    return found;
  }

  @Override
  Report report() {
    Graph.check(jobFlags.beamFlags);
    JobFile file = jobFile();
    return new Copier(this, jobFlags.beamFlags, jobFlags.job(file), copyFlags.settings(file), proofFlags.settings()).copy();
  }
}
