package dev.waybill.pipeline.cli;

import dev.waybill.options.ProofSettings;
import java.time.Duration;
import picocli.CommandLine.Option;

/** The flags of every verb that compares rows. */
final class ProofFlags {
  @Option(
      names = "--hash",
      paramLabel = "WHERE",
      description =
          "auto (the default) hashes in the servers where that is sound; client reads every row.")
  ProofSettings.Hashing hashing = ProofSettings.Hashing.AUTO;

  @Option(
      names = "--samples",
      paramLabel = "N",
      description =
          "Differing rows to keep per table, for the reports and the log tables. Default: 100.")
  int samples = 100;

  ProofSettings settings() {
    return new ProofSettings(hashing, samples, ProofSettings.EVERYTHING, Duration.ZERO);
  }
}
