package dev.waybill.pipeline.cli;

import dev.waybill.connectors.log.Run;
import dev.waybill.options.Checks;
import dev.waybill.options.Job;
import dev.waybill.options.Rules;
import dev.waybill.options.VerifySettings;
import dev.waybill.options.job.JobFile;
import dev.waybill.pipeline.plan.Overview;
import dev.waybill.pipeline.plan.Sides;
import dev.waybill.pipeline.report.Report;
import dev.waybill.pipeline.report.Terminal;
import dev.waybill.pipeline.run.Agenda;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code waybill repair}. */
@Command(
    header =
        "Show the inserts, updates and deletes that make the target equal; --apply makes them.",
    description = "--apply works in one transaction, fires no trigger, and then verifies.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  waybill repair $OLD $NEW --csv fixes.csv",
      "  waybill repair $OLD $NEW --apply"
    })
final class RepairVerb extends ReportingVerb {
  @Option(names = "--apply", description = "Make the changes. Without it, nothing changes.")
  boolean apply;

  @Mixin Addresses addresses = new Addresses();
  @Mixin JobFlags jobFlags = new JobFlags();
  @Mixin KeyFlags keyFlags = new KeyFlags();
  @Mixin ProofFlags proofFlags = new ProofFlags();

  RepairVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  Report report() {
    Job job = addresses.job(jobFlags);
    JobFile file = job.mapping();
    logFlags.use(file);
    if (file != null) {
      Agenda.requireRepairable(file, () -> new Overview(Sides.open(run(), job)));
    }
    VerifySettings settings =
        new VerifySettings(
            proofFlags.settings(), Rules.withKeys(keyFlags.keys()), List.of(), Checks.NONE, true);
    Comparer comparer = new Comparer(this, jobFlags.beamFlags, job, settings);
    return apply ? comparer.repair() : comparer.verify(Run.PREVIEW);
  }
}
