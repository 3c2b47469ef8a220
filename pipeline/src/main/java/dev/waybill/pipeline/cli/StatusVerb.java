package dev.waybill.pipeline.cli;

import dev.waybill.options.Refusal;
import dev.waybill.pipeline.report.JsonReport;
import dev.waybill.pipeline.report.StatusReport;
import dev.waybill.pipeline.report.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code waybill status}. */
@Command(
    header = "Show runs, progress and results, from the log tables.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {"", "Example:", "  waybill status postgresql://app@new-host/shop --json"})
final class StatusVerb extends Verb {
  @Mixin TargetFlags targetFlags = new TargetFlags();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "How many of the latest runs. Default: 10.")
  int runs = 10;

  StatusVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  int work() {
    if (runs < 1) {
      throw new Refusal("--runs must be 1 or more.");
    }
    StatusReport report = StatusReport.of(targetFlags.open(run).database().log().recent(runs));
    progress.close();
    if (json) {
      JsonReport.print(report, terminal);
    } else {
      report.print(terminal);
    }
    return Exit.DONE;
  }
}
