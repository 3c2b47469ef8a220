package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.EmbeddedServer;
import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A hot standby that follows its primary, and cancels any read in the way of replay. */
class StandbyTest extends CopyTestBase {
  @TempDir static Path folder;
  private static EmbeddedPostgres primary;
  private static EmbeddedPostgres standby;

  private TestDatabase writable;

  @BeforeAll
  static void start() throws IOException {
    Path original = folder.resolve("primary");
    Path clone = folder.resolve("standby");
    start(original).close();
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.toList()) {
        Files.copy(
            file, clone.resolve(original.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    primary = start(original);
    Files.createFile(clone.resolve("standby.signal"));
    Files.writeString(
        clone.resolve("postgresql.auto.conf"),
        "max_standby_streaming_delay = 0\nprimary_conninfo = 'host=127.0.0.1 user=postgres port="
            + primary.getPort()
            + "'\n");
    standby = start(clone);
  }

  private static EmbeddedPostgres start(Path data) throws IOException {
    return EmbeddedServer.builder()
        .setDataDirectory(data)
        .setCleanDataDirectory(false)
        .setServerConfig("autovacuum", "off")
        .setServerConfig("synchronous_commit", "on")
        .start();
  }

  @AfterAll
  static void stop() throws IOException {
    standby.close();
    primary.close();
  }

  @BeforeEach
  void standbySource() {
    writable = new TestServer(primary).newDatabase();
    source = new TestDatabase(standby.getPort(), writable.name(), "postgres");
    replicate(NUMBERS);
  }

  private void replicate(String statements) {
    String position = writable.run(statements).value("select pg_current_wal_lsn()");
    Await.row(
        new TestDatabase(standby.getPort(), "postgres", "postgres"),
        "select where pg_last_wal_replay_lsn() >= '" + position + "'");
  }

  @Test
  void aStandbyIsCopiedWithAWarning() {
    replicate(Shop.SCHEMA + Shop.ROWS);

    Cli.Result result = copy(SMALL_CHUNKS);

    assertCopied(result, "t", "customer", "orders");
    assertThat(result.err()).contains("hot_standby_feedback");
    assertThat(target.value("select nextval('orders_id_seq') > 5000")).isEqualTo("t");
  }

  @Test
  void aSnapshotThatReplayCancelsFailsTheRunAndNamesTheRemedy() throws SQLException {
    try (Gate gate = new Gate(target).atStatement("create table \"?public")) {
      var run = startCopy();
      gate.awaitArrival();
      writable.run("delete from t where id > 10");
      replicate("vacuum (truncate false) t");
      replicate("create table later ()");
      gate.open();

      Cli.Result result = run.join();
      assertEnded(result, 3, "failed");
      assertThat(result.json().path("problems").toString()).contains("hot_standby_feedback");
    }
    assertCopied(copy(), "t");
  }

  @Test
  void whatAStandbyCannotDoIsRefused() {
    assertRefused(
        Cli.run(Cli.command("copy", source, writable, "--if-exists=replace")), "onto itself");
    assertRefused(
        Cli.run(Cli.command("copy", target.run("create table u (id int)"), source)),
        "it is a standby");

    replicate("create unlogged table fleeting as select 1 id");
    assertRefused(copy(), "public.fleeting is unlogged");
  }
}
