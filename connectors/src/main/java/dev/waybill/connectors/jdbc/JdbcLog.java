package dev.waybill.connectors.jdbc;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.load.LedgerEntry;
import dev.waybill.connectors.log.LogRows;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Run;
import dev.waybill.connectors.log.RunLog;
import dev.waybill.connectors.log.Status;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The record of runs, in an engine's {@link LogTable}s. */
record JdbcLog(JdbcDatabase database) implements RunLog {
  // Of one length, so that the text sorts as the time does.
  static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(6).toFormatter();
  private static final String RUNNING = "running";

  private LogBook book() {
    return database.logBook();
  }

  @Override
  public Optional<String> obstacle() {
    return book().obstacle();
  }

  @Override
  public boolean isReadable() {
    try {
      return book().exists();
    } catch (Failure denied) {
      return false;
    }
  }

  @Override
  public void begin(Run run) {
    book().create();
    database.change(
        connection -> {
          if (book().select(connection, LogTable.RUNS, "{run} = ?", run.id()).isEmpty()) {
            book()
                .add(
                    connection,
                    LogTable.RUNS,
                    run.id(),
                    run.verb(),
                    run.source(),
                    run.target(),
                    run.snapshot(),
                    RUNNING,
                    "",
                    TIME.format(run.started()));
          }
        });
  }

  @Override
  public void finish(Outcome outcome) {
    database.change(
        connection -> {
          if (end(
              connection,
              outcome.run().id(),
              outcome.status().toString(),
              "",
              outcome.finished())) {
            for (LogRows table : LogRows.of(outcome)) {
              book()
                  .insert(
                      connection,
                      LogTable.valueOf(table.table().toUpperCase(Locale.ROOT)),
                      table.rows());
            }
          }
        });
  }

  /** The row is written anew, since not every engine can assign a parameter to long text. */
  private boolean end(
      Connection connection, String run, String status, String message, Instant finished)
      throws SQLException {
    List<LogBook.Line> begun = book().select(connection, LogTable.RUNS, "{run} = ?", run);
    if (book().delete(connection, LogTable.RUNS, "{run} = ? and {status} = ?", run, RUNNING) == 0) {
      return false;
    }
    LogBook.Line line = begun.get(0);
    book()
        .add(
            connection,
            LogTable.RUNS,
            run,
            line.text("verb"),
            line.text("source"),
            line.text("target"),
            line.text("snapshot"),
            status,
            message,
            line.text("started_at"),
            TIME.format(finished));
    return true;
  }

  @Override
  public void fail(String run, String reason) {
    // A run that failed may still hold a snapshot, and in some engines a reader blocks a writer.
    database.releaseAll();
    // One attempt: the reason may be that this very server is gone.

    try (Connections.Session session = database.connections().dedicated()) {
      if (book().exists()) {
        session.run(
            connection -> {
              end(connection, run, Status.FAILED.toString(), reason, Instant.now());
              connection.commit();
            });
      }
    }
  }

  @Override
  public List<Entry> recent(int runs, String target) {
    if (!book().exists()) {
      return List.of();
    }
    return select(LogTable.RUNS, "1 = 1").stream()
        .filter(line -> line.text("target").endsWith(target))
        .sorted(Comparator.comparing((LogBook.Line line) -> line.text("started_at")).reversed())
        .limit(runs)
        .map(this::entry)
        .toList();
  }

  private List<LogBook.Line> select(LogTable table, String where, Object... parameters) {
    return database
        .connections()
        .call(connection -> book().select(connection, table, where, parameters));
  }

  private Entry entry(LogBook.Line line) {
    Run run =
        new Run(
            line.text("run"),
            line.text("verb"),
            line.text("source"),
            line.text("target"),
            line.text("snapshot"),
            Instant.parse(line.text("started_at")));
    List<LedgerEntry> loads =
        new JdbcLedger(database)
            .read().stream().filter(entry -> entry.generation().equals(run.id())).toList();
    boolean dead =
        line.text("status").equals(RUNNING)
            && !loads.isEmpty()
            && obstacle().isEmpty()
            && new TableLocks(database).areFree(List.of(loads.get(0).table()));
    String finished = line.text("finished_at");
    return new Entry(
        run,
        dead ? "interrupted" : line.text("status"),
        line.text("message"),
        finished.isEmpty() ? null : Instant.parse(finished),
        lines(run.id(), loads));
  }

  private List<RunLog.Line> lines(String run, List<LedgerEntry> loads) {
    Map<String, RunLog.Line> lines = new TreeMap<>();
    loads.forEach(load -> lines.put(load.table().toString(), RunLog.Line.of(load)));
    for (LogBook.Line result : select(LogTable.RESULTS, "{run} = ?", run)) {
      String table =
          result.text(result.text("target_table").isEmpty() ? "table_name" : "target_table");
      RunLog.Line load = lines.getOrDefault(table, new RunLog.Line(table, "", 0, 0, 0, 0, 0));
      lines.put(
          table,
          new RunLog.Line(
              table,
              result.text("status"),
              load.chunks(),
              load.chunksLanded(),
              result.text("method").isEmpty()
                  ? result.number("copied") + result.number("kept")
                  : result.number("target_rows"),
              result.number("rejected"),
              result.number("changed")
                  + result.number("only_source")
                  + result.number("only_target")));
    }
    return List.copyOf(lines.values());
  }
}
