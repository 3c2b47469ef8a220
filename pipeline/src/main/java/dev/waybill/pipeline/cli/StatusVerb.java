package dev.waybill.pipeline.cli;

import dev.waybill.connectors.log.RunLog;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import dev.waybill.pipeline.report.StatusReport;
import dev.waybill.pipeline.report.Terminal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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

  @Mixin LogFlags logFlags = new LogFlags();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "How many of the latest runs. Default: 10.")
  int runs = 10;

  StatusVerb(Terminal terminal) {
    super(terminal);
  }

  /** A role that cannot write the target's log tables has its own runs in the local log. */
  private List<RunLog.Entry> entries() {
    logFlags.use(targetFlags.files.file());
    Optional<Logbook> named = logFlags.named(run());
    if (named.isPresent()) {
      return about(named.get()).limit(runs).toList();
    }
    RunLog log = targetFlags.open(run()).database().log();
    if (log.obstacle().isEmpty()) {
      return log.recent(runs, "");
    }
    return Stream.concat(
            log.isReadable() ? log.recent(runs, "").stream() : Stream.empty(),
            about(new LocalLog(run())))
        .sorted(Comparator.comparing((RunLog.Entry entry) -> entry.run().started()).reversed())
        .limit(runs)
        .toList();
  }

  private Stream<RunLog.Entry> about(Logbook shared) {
    Address target = targetFlags.address();
    return shared.recent(runs, target.hosts() + "/" + target.database()).stream();
  }

  @Override
  int work() {
    if (runs < 1) {
      throw new Refusal("--runs must be 1 or more.");
    }
    StatusReport report = StatusReport.of(entries());
    return answer(report, report::print);
  }
}
