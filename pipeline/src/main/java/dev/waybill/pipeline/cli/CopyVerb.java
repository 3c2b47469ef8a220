package dev.waybill.pipeline.cli;

import dev.waybill.options.Job;
import dev.waybill.options.Refusal;
import dev.waybill.options.job.JobFile;
import dev.waybill.pipeline.graph.Graph;
import dev.waybill.pipeline.report.Report;
import dev.waybill.pipeline.report.Terminal;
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
  @Mixin Addresses addresses = new Addresses();
  @Mixin JobFlags jobFlags = new JobFlags();
  @Mixin CopyFlags copyFlags = new CopyFlags();
  @Mixin ProofFlags proofFlags = new ProofFlags();

  CopyVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  Report report() {
    Graph.check(jobFlags.beamFlags);
    Job job = addresses.job(jobFlags);
    JobFile file = job.mapping();
    logFlags.use(file);
    if (file != null && !(file.steps().isEmpty() && file.batches().isEmpty())) {
      throw new Refusal(
          file.place()
              .says(
                  "This job has steps or batches, and copy would go past them. Use: waybill run JOB"));
    }
    return new Copier(
            this, jobFlags.beamFlags, job, copyFlags.settings(job.mapping()), proofFlags.settings())
        .copy();
  }
}
