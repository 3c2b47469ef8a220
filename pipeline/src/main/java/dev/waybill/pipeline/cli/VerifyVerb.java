package dev.waybill.pipeline.cli;

import dev.waybill.options.Dataset;
import dev.waybill.options.Job;
import dev.waybill.options.Refusal;
import dev.waybill.options.job.JobFile;
import dev.waybill.pipeline.report.Report;
import dev.waybill.pipeline.report.Terminal;
import dev.waybill.pipeline.run.Agenda;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code waybill verify}. */
@Command(
    header = "Compare, and name the rows and columns that differ; change no user table.",
    description = "SELECT is enough on both sides. Beam's own options pass through.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "Examples:",
      "  waybill verify $OLD $NEW --html report.html --csv differences.csv",
      "  waybill verify $OLD $NEW --ignore-column updated_at --tolerance orders.total=0.01",
      "  waybill verify $OLD $NEW --check sum:orders.total --group-by status --no-rows",
      "  waybill verify $OLD $NEW --source-query @old.sql --target-query @new.sql"
    })
final class VerifyVerb extends ReportingVerb {
  @Mixin Addresses addresses = new Addresses();
  @Mixin JobFlags jobFlags = new JobFlags();
  @Mixin KeyFlags keyFlags = new KeyFlags();
  @Mixin VerifyFlags verifyFlags = new VerifyFlags();
  @Mixin DatasetFlags datasetFlags = new DatasetFlags();
  @Mixin ProofFlags proofFlags = new ProofFlags();

  VerifyVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  Report report() {
    JobFile file = addresses.file();
    logFlags.use(file);
    List<Dataset> datasets = datasetFlags.datasets();
    if (file != null && datasets.isEmpty()) {
      return verify(file);
    }
    Job job =
        file == null
            ? addresses.job(jobFlags)
            : jobFlags.unmapped(jobFlags.source(file), jobFlags.target(file), file);
    if (!datasets.isEmpty()
        && !(jobFlags.includes.isEmpty()
            && jobFlags.excludes.isEmpty()
            && jobFlags.toSchema == null)) {
      throw new Refusal(
          "--include, --exclude and --to-schema choose tables, and queries are compared in place of tables. Run the two apart.");
    }
    return new Comparer(
            this,
            jobFlags.beamFlags,
            job,
            verifyFlags.settings(proofFlags, keyFlags.keys(), datasets))
        .verify("verify");
  }

  private Report verify(JobFile file) {
    Stages stages =
        new Stages(this, file, jobFlags, new CopyFlags().settings(file), proofFlags.settings());
    Agenda agenda =
        Agenda.comparing(
            file, !(jobFlags.includes.isEmpty() && verifyFlags.checks.isEmpty()), stages::overview);
    return new JobRunner(
            this,
            stages,
            agenda,
            (checks, keys, datasets) ->
                verifyFlags.settings(
                    proofFlags,
                    Stream.concat(keyFlags.keys().stream(), keys.stream()).toList(),
                    datasets))
        .run();
  }
}
