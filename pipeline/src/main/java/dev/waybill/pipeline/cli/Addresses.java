package dev.waybill.pipeline.cli;

import dev.waybill.options.Job;
import dev.waybill.options.Refusal;
import dev.waybill.options.job.JobFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The two addresses, or the job files that hold them. */
final class Addresses {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "SOURCE",
      description =
          "postgresql://user@host:5432/db, or likewise oracle, mysql, mariadb, firebird, sqlserver or sybase; sqlite:FILE; csv:FOLDER; or a jdbc: URL")
  @Nullable String source;

  @Parameters(index = "1", arity = "0..1", paramLabel = "TARGET", description = "Likewise.")
  @Nullable String target;

  @Mixin JobFileFlags files = new JobFileFlags();

  /** Null where the addresses are given. */
  @Nullable JobFile file() {
    if (source != null && !files.paths.isEmpty()) {
      throw new Refusal("Give either the addresses or --job, which holds them.");
    }
    return files.file();
  }

  Job job(JobFlags flags) {
    JobFile file = file();
    if (file != null) {
      return flags.job(file);
    }
    if (source == null || target == null) {
      throw new Refusal(
          "Missing "
              + (source == null ? "SOURCE and TARGET" : "TARGET")
              + ". Give two addresses, or --job FILE.");
    }
    return flags.job(source, target);
  }
}
