package dev.waybill.pipeline.cli;

import dev.waybill.options.CopySettings;
import dev.waybill.options.IfExists;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that only a copy, or the plan of one, has. */
final class CopyFlags {
  @Option(
      names = "--if-exists",
      paramLabel = "WHAT",
      description = "For a target table that holds rows: fail (the default), replace or append.")
  IfExists ifExists = IfExists.FAIL;

  @Option(names = "--no-verify", description = "Copy without proving it.")
  boolean noVerify;

  @Option(
      names = "--max-rejects",
      paramLabel = "N",
      description = "Put up to N bad rows in the log tables and go on. Default: 0.")
  long maxRejects;

  @Mixin TypeFlags typeFlags = new TypeFlags();

  CopySettings settings() {
    return new CopySettings(ifExists, !noVerify, maxRejects, typeFlags.overrides());
  }
}
