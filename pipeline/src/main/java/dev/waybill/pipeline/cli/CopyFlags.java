package dev.waybill.pipeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.options.CopySettings;
import dev.waybill.options.IfExists;
import dev.waybill.options.job.JobFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that only a copy, or the plan of one, has. */
final class CopyFlags {
  @Option(
      names = "--if-exists",
      paramLabel = "WHAT",
      description = "For a target table that holds rows: fail (the default), replace or append.")
  @Nullable IfExists ifExists;

  @Option(names = "--no-verify", description = "Copy without proving it.")
  boolean noVerify;

  @Option(
      names = "--max-rejects",
      paramLabel = "N",
      description = "Put up to N bad rows in the log tables and go on. Default: 0.")
  @Nullable Long maxRejects;

  @Mixin TypeFlags typeFlags = new TypeFlags();

  CopySettings settings(@Nullable JobFile file) {
    Optional<JobFile> keys = Optional.ofNullable(file);
    return new CopySettings(
        requireNonNullElse(ifExists, keys.map(JobFile::ifExists).orElse(IfExists.FAIL)),
        !noVerify && keys.map(JobFile::verify).orElse(true),
        requireNonNullElse(maxRejects, keys.map(JobFile::maxRejects).orElse(0L)),
        typeFlags.overrides());
  }
}
