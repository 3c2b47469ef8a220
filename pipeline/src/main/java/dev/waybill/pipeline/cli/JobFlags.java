package dev.waybill.pipeline.cli;

import dev.waybill.options.ByteSize;
import dev.waybill.options.Job;
import dev.waybill.options.TableFilter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The two addresses, and the flags that choose tables and pace the work. */
final class JobFlags {
  private static final Pattern BEAM_FLAG =
      Pattern.compile("--(runner=.*|[a-z]+[A-Z]\\w*(=.*)?|(experiments|streaming)(=.*)?)");

  @Parameters(
      index = "0",
      paramLabel = "SOURCE",
      description = "Such as postgresql://user@host:5432/db")
  String source = "";

  @Parameters(index = "1", paramLabel = "TARGET", description = "Likewise.")
  String target = "";

  @Option(
      names = "--include",
      paramLabel = "RE",
      description =
          "Only tables that match, whole and ignoring case, as table or schema.table. Repeatable. Views come only when named.")
  List<String> includes = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "RE",
      description = "Leave out tables that match. Repeatable.")
  List<String> excludes = new ArrayList<>();

  @Option(
      names = "--to-schema",
      paramLabel = "NAME",
      description = "The target schema for all tables.")
  @Nullable String toSchema;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description = "Working connections per side. Default: this machine's cores, from 2 to 8.")
  int jobs = Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));

  @Option(
      names = "--chunk-size",
      paramLabel = "SIZE",
      description = "The rows of one transaction. Default: 16MB.")
  String chunkSize = "16MB";

  @Option(
      names = "--lock-timeout",
      paramLabel = "SECONDS",
      description = "The longest wait for a lock. Default: 30.")
  long lockTimeout = 30;

  @Option(
      names = "--source-password-file",
      paramLabel = "FILE",
      description = "Else WAYBILL_SOURCE_PASSWORD, PGPASSWORD or ~/.pgpass.")
  @Nullable Path sourcePasswordFile;

  @Option(
      names = "--target-password-file",
      paramLabel = "FILE",
      description = "Else WAYBILL_TARGET_PASSWORD, PGPASSWORD or ~/.pgpass.")
  @Nullable Path targetPasswordFile;

  @Option(names = "--beam", hidden = true)
  List<String> beamFlags = new ArrayList<>();

  /** Marks Beam's own options, which are spelled in camel case, so that they can be handed on. */
  static String mark(String argument) {
    return BEAM_FLAG.matcher(argument).matches() ? "--beam=" + argument : argument;
  }

  Job job() {
    return new Job(
        Login.of("source", source, sourcePasswordFile),
        Login.of("target", target, targetPasswordFile),
        TableFilter.of(includes, excludes),
        toSchema,
        jobs,
        ByteSize.parse(chunkSize),
        Duration.ofSeconds(lockTimeout));
  }
}
