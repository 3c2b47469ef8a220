package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.waybill.connectors.jdbc.Jdbc;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterferenceTest extends CopyTestBase {
  @BeforeEach
  void tables() {
    source.run(NUMBERS);
    target.run("create table t (id int primary key, v text)");
  }

  @Test
  void aBrokenCopyIsRepeatedOnANewConnection() throws SQLException {
    try (Gate gate = new Gate(target).atRow("t", 3000)) {
      var run = startCopy();
      gate.awaitArrival();
      gate.admitNewcomers();
      gate.terminateWaiting();

      assertCopied(run.join(), "t");
    }
  }

  @Test
  void aSecondRunAndForgetAreRefusedWhileTheFirstLives() throws SQLException {
    try (Gate gate = new Gate(target).atRow("t", 3000)) {
      var first = startCopy();
      gate.awaitArrival();

      assertRefused(copy("--if-exists=replace"), "Another Waybill run is working on public.t");
      assertRefused(Cli.run("forget", target.url(), "--json"), "Another Waybill run");
      assertThat(Cli.run("status", target.url()).out()).contains("running");
      gate.open();
      assertCopied(first.join(), "t");
    }
  }

  @Test
  void aRowAlteredDuringTheRunIsNeverCalledVerified() throws SQLException {
    source.run("create table u as select 1 id");
    try (Gate gate = new Gate(target).atStatement("add constraint .* primary key")) {
      var run = startCopy();
      gate.awaitArrival();
      target.run("update u set id = 2");
      gate.open();

      assertEnded(run.join(), 1, "different");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  void aSignalStopsTheRunCleanlyAndTheSameCommandResumesIt(String signal)
      throws SQLException, IOException {
    assumeTrue(
        new ProcessBuilder("sh", "-c", "kill -" + signal + " $$")
                .start()
                .onExit()
                .join()
                .exitValue()
            != 0,
        "A shell's background job ignores SIGINT, and so do its children");
    try (Gate gate = new Gate(target).atRow("t", 3000);
        CliProcess process = CliProcess.start(Cli.command("copy", source, target, SMALL_CHUNKS))) {
      gate.awaitArrival();

      assertFailed(process.signal(signal), "Stopped by a signal", "same command");
      Await.row(
          target,
          "select where not exists (select from pg_stat_activity where datname = current_database() and application_name ~ '^waybill')");
      assertThat(target.rows("select status from waybill.runs")).containsExactly("failed");
    }
    assertCopied(copy(SMALL_CHUNKS), "t");
  }

  @ParameterizedTest
  @CsvSource({"source, access exclusive", "target, access share"})
  void aLockThatIsNotGivenUpNamesItsHolder(String side, String mode) throws SQLException {
    List<String> before = definitions(target);
    try (Connection blocker = (side.equals("source") ? source : target).begin()) {
      Jdbc.execute(blocker, "lock public.t in " + mode + " mode");
      String pid = Jdbc.one(blocker, "select pg_backend_pid()", row -> row.getString(1));

      assertRefused(
          copy("--lock-timeout=1"),
          "lock in the " + side,
          "session " + pid + " ",
          "--lock-timeout");
    }
    assertThat(definitions(target)).isEqualTo(before);
  }
}
