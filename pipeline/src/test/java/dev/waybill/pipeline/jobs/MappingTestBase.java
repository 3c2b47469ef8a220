package dev.waybill.pipeline.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An empty source and an empty target, and a folder for job files. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class MappingTestBase {
  final TestDatabase source = TestServer.first().newDatabase();
  final TestDatabase target = TestServer.second().newDatabase();

  @TempDir Path folder;

  /** Writes a job between the two databases. */
  String job(String keys) {
    return file(
        "job.yaml",
        "stores:\n  old: "
            + source.url()
            + "\nsource: old\ntarget: "
            + target.url()
            + "\njobs: 2\nchunkSize: 16kB\n"
            + keys);
  }

  String file(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Cli.Result run(String verb, String job, String... flags) {
    return Cli.run(
        Stream.concat(Stream.of(verb, "--job", job, "--json"), Stream.of(flags))
            .toArray(String[]::new));
  }

  void assertTargetIs(String table, String query) {
    assertThat(target.contents(table)).isEqualTo(source.contents("(" + query + ")"));
  }
}
