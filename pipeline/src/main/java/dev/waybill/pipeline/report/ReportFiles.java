package dev.waybill.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.log.Difference;
import dev.waybill.connectors.log.Status;
import dev.waybill.options.Refusal;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The report files that the user asked for. */
public final class ReportFiles implements AutoCloseable {
  private final Map<Path, Writer> open = new HashMap<>();
  private final @Nullable Path html;
  private final @Nullable Path junit;
  private @Nullable CsvReport csv;

  private ReportFiles(@Nullable Path html, @Nullable Path junit) {
    this.html = html;
    this.junit = junit;
  }

  public static ReportFiles open(@Nullable Path html, @Nullable Path csv, @Nullable Path junit) {
    ReportFiles files = new ReportFiles(html, junit);
    List<Path> paths = Stream.of(html, csv, junit).filter(Objects::nonNull).toList();
    if (paths.stream().map(path -> path.toAbsolutePath().normalize()).distinct().count()
        < paths.size()) {
      throw new Refusal("--html, --csv and --junit each need a file of their own.");
    }
    for (Path path : paths) {
      try {
        files.open.put(
            path, new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(path), UTF_8)));
      } catch (IOException e) {
        files.close();
        throw new Refusal("Cannot write " + path + ". Check its folder and permissions.");
      }
    }
    if (csv != null) {
      files.csv = new CsvReport(files.writer(csv));
    }
    return files;
  }

  private Writer writer(Path path) {
    return requireNonNull(open.get(path));
  }

  /** Takes each difference as it is found. */
  public Optional<Consumer<Difference>> differences() {
    return Optional.ofNullable(csv).map(report -> report::add);
  }

  public void write(Report report) {
    try {
      if (csv != null) {
        csv.finish(report.outcome());
      }
      if (html != null) {
        HtmlReport.write(report, writer(html));
      }
      if (junit != null) {
        JunitReport.write(report, writer(junit));
      }
      for (Writer writer : open.values()) {
        writer.flush();
      }
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(
          "A report could not be written: " + e.getMessage() + ".", Failure.Cause.FINAL, e);
    }
  }

  /** A run with no verdict must not look like a pass to CI. */
  public static void writeStopped(Path junit, String run, Status status, List<String> problems) {
    try (Writer out = Files.newBufferedWriter(junit)) {
      JunitReport.writeStopped(run, status, problems, out);
    } catch (IOException e) {
      LoggerFactory.getLogger(ReportFiles.class).warn("Cannot write {}", junit, e);
    }
  }

  @Override
  public void close() {
    try {
      if (csv != null) {
        csv.markIfUnfinished();
      }
    } catch (UncheckedIOException e) {
      LoggerFactory.getLogger(ReportFiles.class).warn("Cannot end the CSV report", e);
    }
    open.values().forEach(IOUtils::closeQuietly);
  }
}
