package dev.waybill.pipeline.cli;

import dev.waybill.connectors.Endpoint;
import dev.waybill.pipeline.plan.Sides;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The address of a verb that needs only the target. */
final class TargetFlags {
  static final Duration LOCK_TIMEOUT = Duration.ofSeconds(30);

  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description = "Such as postgresql://user@host:5432/db")
  String target = "";

  @Option(
      names = "--target-password-file",
      paramLabel = "FILE",
      description = "Else WAYBILL_TARGET_PASSWORD, PGPASSWORD or ~/.pgpass.")
  @Nullable Path passwordFile;

  @Mixin DriverFlags driverFlags = new DriverFlags();

  Endpoint open(String run) {
    Endpoint endpoint =
        Sides.endpoint(
            run,
            "target",
            driverFlags.applyTo(Login.of("target", target, passwordFile)),
            LOCK_TIMEOUT);
    endpoint.database().identify();
    return endpoint;
  }
}
