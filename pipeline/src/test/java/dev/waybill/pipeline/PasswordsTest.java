package dev.waybill.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.EmbeddedServer;
import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a server that demands a password of the role in use. */
class PasswordsTest extends CopyTestBase {
  private static final String MARK = "sesame";
  private static final String PASSWORD = MARK + "@/#%:" + MARK;
  private static final String IN_URL = PASSWORD.replace("%", "%25");
  private static EmbeddedPostgres server;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    server = EmbeddedServer.start();
    TestDatabase admin = new TestDatabase(server.getPort(), "postgres", "postgres");
    Files.writeString(
        Path.of(admin.value("show hba_file")),
        "host all postgres 127.0.0.1/32 trust\nhost all app 127.0.0.1/32 scram-sha-256\n");
    String loaded = admin.value("select pg_conf_load_time()");
    admin.run(
        "create role app login superuser password '" + PASSWORD + "'; select pg_reload_conf()");
    Await.row(admin, "select where pg_conf_load_time() > '" + loaded + "'");
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
  }

  @BeforeEach
  void databases() {
    source = new TestServer(server).newDatabase().run(NUMBERS);
    target = new TestServer(server).newDatabase();
  }

  private static String url(TestDatabase database, String password) {
    return database.url().replace("//postgres", password.isEmpty() ? "//app" : "//app:" + password);
  }

  @Test
  void aPasswordInTheAddressIsInNoOutputLogFileOrLogTable() throws IOException {
    Path log = folder.resolve("log");
    String from = url(source, IN_URL);
    String to = url(target, "") + "?password=" + IN_URL;
    target.run("create table t (id int constraint stop check (id <> 9), v text)");
    Cli.Result failed = Cli.run("copy", from, to, "--json", "--log-file=" + log);
    target.run("alter table t drop constraint stop");
    source.run("create view not_carried_over as select");
    Cli.Result copied = Cli.run("copy", from, to, "--json", "--log-file=" + log);

    assertFailed(failed, "id=9");
    assertCopied(copied, "t");
    assertThat(
            List.of(
                    failed,
                    copied,
                    Cli.run("copy", from, to),
                    Cli.run("plan", from, to),
                    Cli.run("status", to, "--json"))
                .toString())
        .contains("pg_dump")
        .doesNotContain(MARK);
    assertThat(Files.readString(log)).contains("landed").doesNotContain(MARK);
    assertThat(target.value("select schema_to_xml('waybill', true, false, '')"))
        .contains("app@127.0.0.1")
        .doesNotContain(MARK);
  }

  @Test
  void aPasswordIsNotEchoedWithAMistake() throws IOException {
    Path log = folder.resolve("log");
    String from = url(source, IN_URL);
    String to = url(target, IN_URL);
    Cli.Result wrong = Cli.run("copy", url(source, MARK), to, "--json", "--log-file=" + log);
    assertRefused(wrong, "The password for the source", "wrong or missing");

    List<Cli.Result> results =
        List.of(
            wrong,
            Cli.run("copy", url(source, PASSWORD), to),
            Cli.run("copy", from, to, from),
            Cli.run("copy", from, to, "--jobs", from),
            Cli.run("copy", from, to, "--password=" + MARK),
            Cli.run("copy", from, to, "--sourcePassword=" + MARK),
            Cli.run("cpy", from, to));

    assertThat(results).allMatch(result -> result.status() == 2);
    assertThat(results + Files.readString(log)).doesNotContain(MARK);
  }

  @Test
  void aSerializedPlanHoldsNoPassword() {
    try (Planned planned = Planned.of(url(source, IN_URL), url(target, IN_URL))) {
      assertThat(new String(SerializableUtils.serializeToByteArray(planned.plan()), ISO_8859_1))
          .contains(source.name())
          .doesNotContain(MARK);
    }
  }

  @Test
  void passwordsComeFromAFileAndFromTheEnvironment() throws IOException {
    Path file = Files.writeString(folder.resolve("password"), PASSWORD + "\r\n");

    assertCopied(
        CliProcess.start(
                List.of(),
                Map.of("WAYBILL_TARGET_PASSWORD", PASSWORD, "PGPASSWORD", "overruled"),
                "copy",
                url(source, ""),
                url(target, ""),
                "--json",
                "--source-password-file=" + file)
            .result(),
        "t");
  }

  @Test
  void passwordsComeFromPgpassOrPgpassword() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("pgpass"),
            "127.0.0.1:%d:%s:app:%s\n"
                .formatted(source.port(), source.name(), PASSWORD.replace(":", "\\:")));
    Map<String, String> pgpass = Map.of("PGPASSFILE", file.toString());

    assertEnded(
        CliProcess.start(List.of(), pgpass, "forget", url(source, ""), "--json").result(),
        0,
        "forgotten");
    assertRefused(
        CliProcess.start(List.of(), pgpass, "forget", url(target, ""), "--json").result(),
        "wrong or missing");
    assertEnded(
        CliProcess.start(
                List.of(), Map.of("PGPASSWORD", PASSWORD), "forget", url(target, ""), "--json")
            .result(),
        0,
        "forgotten");
  }
}
