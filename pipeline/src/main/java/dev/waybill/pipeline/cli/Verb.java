package dev.waybill.pipeline.cli;

import dev.waybill.connectors.Databases;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.log.Status;
import dev.waybill.options.ByteSize;
import dev.waybill.options.Refusal;
import dev.waybill.pipeline.report.JsonReport;
import dev.waybill.pipeline.report.Progress;
import dev.waybill.pipeline.report.Report;
import dev.waybill.pipeline.report.Summary;
import dev.waybill.pipeline.report.Terminal;
import dev.waybill.transforms.Watchers;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** What every verb that opens a database does around its own work. */
abstract class Verb implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(Verb.class);

  @Option(names = "--json", description = "Print one JSON document on standard output.")
  boolean json;

  @Option(
      names = "--log-file",
      paramLabel = "FILE",
      description = "Append the details of the run to this file.")
  @Nullable Path logFile;

  final Terminal terminal;
  private volatile Instant started = Instant.now();
  private volatile String run = newRunId(started);
  final Progress progress;
  private final AtomicBoolean ended = new AtomicBoolean();
  private volatile @Nullable Underway underway;

  /** A run that is past its checks. From here on, trouble is a failure and not a refusal. */
  record Underway(List<String> tables, Consumer<String> logFailure, String remedy) {}

  Verb(Terminal terminal) {
    this.terminal = terminal;
    this.progress = new Progress(terminal);
  }

  private static String newRunId(Instant now) {
    String time = now.toString().substring(0, 19).replaceAll("[-:]", "").replace('T', '-');
    return time + "-" + HexFormat.of().toHexDigits(new SecureRandom().nextInt()).substring(2);
  }

  String run() {
    return run;
  }

  Instant started() {
    return started;
  }

  /** Does the work, and returns the exit status. */
  abstract int work();

  /** Called when the run ends with no verdict. */
  void stopped(Status status, List<String> problems) {}

  void begin(Underway now) {
    underway = now;
  }

  @Override
  public final Integer call() {
    Thread interruption = new Thread(this::interrupted);
    Runtime.getRuntime().addShutdownHook(interruption);
    try {
      LogFile.use(logFile);
      Watchers.add(run, progress);
      progress.start();
      return work();
    } catch (Refusal refusal) {
      return end(Status.REFUSED, refusal.problems());
    } catch (RuntimeException | OutOfMemoryError error) {
      LOG.error("Run {} stopped", run, error);
      return end(underway == null ? Status.REFUSED : Status.FAILED, List.of(explain(error)));
    } finally {
      progress.close();
      Watchers.remove(run);
      Databases.end(run);
      try {
        Runtime.getRuntime().removeShutdownHook(interruption);
      } catch (IllegalStateException exiting) {
        LOG.debug("The hook is running, and will end the process", exiting);
      }
    }
  }

  private static String explain(Throwable error) {
    if (error instanceof OutOfMemoryError) {
      return "Out of memory with a heap of %s. A row needs about three times its size: raise the heap, as with JAVA_OPTS=-Xmx4g."
          .formatted(ByteSize.format(Runtime.getRuntime().maxMemory()));
    }
    return error instanceof Failure
        ? String.valueOf(error.getMessage())
        : "Unexpected error: " + error + ". Run with --log-file to record where it happened.";
  }

  private void interrupted() {
    int status =
        end(underway == null ? Status.REFUSED : Status.FAILED, List.of("Stopped by a signal."));
    Databases.end(run);
    Runtime.getRuntime().halt(status);
  }

  private synchronized int end(Status status, List<String> problems) {
    Underway failed = status == Status.FAILED ? underway : null;
    if (!ended.getAndSet(true)) {
      progress.close();
      problems.forEach(problem -> terminal.say("waybill: " + problem));
      terminal.say(failed == null ? "REFUSED  Nothing was changed." : "FAILED  " + failed.remedy());
      if (json) {
        JsonReport.printEnded(
            run, status, problems, failed == null ? List.of() : failed.tables(), terminal);
      }
      terminal.out().flush();
      stopped(status, problems);
      Underway begun = underway;
      try {
        if (begun != null) {
          begun.logFailure().accept(String.join("\n", problems));
        }
      } catch (Failure unlogged) {
        LOG.warn("The failure could not be written to the log tables", unlogged);
      }
    }
    return failed == null ? Exit.REFUSED : Exit.FAILED;
  }

  /** Ends a verb that has no verdict: the document under --json, and otherwise its text. */
  int answer(Object document, Consumer<Terminal> text) {
    progress.close();
    if (json) {
      JsonReport.print(document, terminal);
    } else {
      text.accept(terminal);
    }
    return Exit.DONE;
  }

  int show(Report report) {
    ended.set(true);
    LOG.info("Run {} is {}", run, report.outcome().status());
    if (json) {
      JsonReport.print(report, terminal);
    } else {
      Summary.print(report, terminal);
    }
    return Exit.of(report.outcome());
  }
}
