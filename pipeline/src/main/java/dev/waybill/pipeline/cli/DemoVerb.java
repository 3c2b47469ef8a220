package dev.waybill.pipeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.postgres.EmbeddedServer;
import dev.waybill.pipeline.report.Terminal;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code waybill demo}. */
@Command(header = "Start two embedded databases, migrate a sample, then alter a row and catch it.")
final class DemoVerb implements Callable<Integer> {
  private static final String TAMPER = "update shop.customer set last_name = 'Smyth' where id = 1";

  private final Terminal terminal;

  DemoVerb(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    LogFile.use(null);
    step("Starting two PostgreSQL servers on this machine, and filling one with a sample shop.");
    try (EmbeddedPostgres old = EmbeddedServer.start();
        EmbeddedPostgres fresh = EmbeddedServer.start();
        InputStream sample = requireNonNull(DemoVerb.class.getResourceAsStream("demo.sql"))) {
      execute(old, new String(sample.readAllBytes(), UTF_8));
      String source = EmbeddedServer.url(old);
      String target = EmbeddedServer.url(fresh);
      boolean copied = waybill("copy", source, target) == Exit.DONE;
      step("Someone alters one row of the copy: " + TAMPER);
      execute(fresh, TAMPER);
      boolean caught = waybill("verify", source, target) == Exit.DIFFERENT;
      step(
          copied && caught
              ? "The copy was proven, and the altered row was caught. Both servers are now removed."
              : "The demo did not go as it should.");
      return copied && caught ? Exit.DONE : Exit.FAILED;
    } catch (IOException | SQLException | IllegalStateException e) {
      terminal.say(
          "waybill: The demo's servers failed: "
              + e.getMessage()
              + ". They need a writable home and temporary folder.");
      return Exit.FAILED;
    }
  }

  private int waybill(String... arguments) {
    step("$ waybill " + String.join(" ", arguments));
    return Waybill.execute(terminal, arguments);
  }

  private void step(String text) {
    terminal.print("");
    terminal.print(text);
    terminal.out().flush();
  }

  private static void execute(EmbeddedPostgres server, String sql) throws SQLException {
    try (Connection connection = server.getPostgresDatabase().getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
