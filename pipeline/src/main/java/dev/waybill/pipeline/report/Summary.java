package dev.waybill.pipeline.report;

import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.log.Difference;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.Status;
import dev.waybill.connectors.log.TableResult;
import dev.waybill.connectors.log.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The last screen of a run: the tables, what differs, what was left out, then the verdict. */
public final class Summary {
  private static final int MOST_TABLES = 25;
  private static final int MOST_LINES = 20;
  private static final int LONGEST_VALUE = 40;

  private final Report report;
  private final Outcome outcome;
  private final Terminal terminal;

  private Summary(Report report, Terminal terminal) {
    this.report = report;
    this.outcome = report.outcome();
    this.terminal = terminal;
  }

  public static void print(Report report, Terminal terminal) {
    new Summary(report, terminal).print();
  }

  private void print() {
    tables();
    section("", differences());
    section("Checks that failed:", failedChecks());
    section("Rules in force:", perTable(TableResult::rules));
    section("Not compared:", perTable(TableResult::notCompared));
    section("Not carried over:", report.notCarriedOver());
    if (!report.notCarriedOver().isEmpty()) {
      terminal.print("  Their definitions: " + report.restCommand());
    }
    section("Notes:", report.notes());
    terminal.print("");
    terminal.print(Verdict.of(outcome).toString());
    terminal.print("Run " + outcome.run().id() + " took " + Words.span(report.took()) + ".");
    if (outcome.status() == Status.DIFFERENT) {
      terminal.print("Next: " + report.next());
    } else if (outcome.rejected() > 0) {
      terminal.print("Next: in the target, select * from waybill.rejects");
    } else if (outcome.status() == Status.UNVERIFIED) {
      terminal.print("Next: waybill verify SOURCE TARGET");
    }
  }

  private void tables() {
    boolean copy = outcome.run().verb().equals("copy");
    Grid grid =
        copy
            ? new Grid("<>>>><").add("table", "read", "written", "rejected", "verified", "")
            : new Grid("<>>>>>><")
                .add("table", "source", "target", "matched", "changed", "missing", "extra", "");
    List<TableResult> shown =
        outcome.tables().stream()
            .sorted(
                Comparator.comparing((TableResult table) -> !table.status().equals("different"))
                    .thenComparing(
                        table ->
                            -Math.max(
                                table.copied(),
                                table.proof() == null ? 0 : table.proof().sourceRows())))
            .limit(MOST_TABLES)
            .sorted(Comparator.comparing(TableResult::table))
            .toList();
    for (TableResult table : shown) {
      Proof proof = table.proof();
      if (copy) {
        long read =
            proof == null ? table.copied() + table.kept() + table.rejected() : proof.sourceRows();
        grid.add(
            table.table(),
            read,
            table.copied(),
            table.rejected(),
            proof == null ? "-" : (Object) (proof.matched() - table.rejected()),
            remark(table));
      } else if (proof == null) {
        grid.add(table.table(), "-", "-", "-", "-", "-", "-", remark(table));
      } else {
        Tally tally = proof.tally();
        grid.add(
            table.table(),
            proof.sourceRows(),
            proof.targetRows(),
            proof.matched(),
            tally.changed(),
            tally.onlySource(),
            tally.onlyTarget(),
            remark(table));
      }
    }
    grid.lines().forEach(terminal::print);
    if (shown.size() < outcome.tables().size()) {
      terminal.print(
          "and "
              + Words.count(outcome.tables().size() - shown.size(), "more table")
              + "; --json lists them all");
    }
  }

  private static String remark(TableResult table) {
    List<String> words = new ArrayList<>();
    Proof proof = table.proof();
    words.add(
        table.differs()
            ? "DIFFERENT"
            : proof == null
                ? "not verified"
                : table.rejected() > 0 ? "equal but for the rejects" : "equal");
    Tally tally = proof == null ? Tally.NONE : proof.tally();
    BiConsumer<Long, String> mention =
        (count, what) -> {
          if (count > 0) {
            words.add(Words.number(count) + " " + what);
          }
        };
    mention.accept(table.kept(), "written earlier");
    mention.accept(tally.duplicated(), "duplicated");
    mention.accept(tally.repeatedKeys(), "with a repeated key");
    mention.accept(tally.tolerated(), "within tolerance");
    mention.accept(tally.inFlight(), "in flight");
    return String.join(", ", words);
  }

  private List<String> differences() {
    Grid grid = new Grid("<<<<<");
    long differing = outcome.tables().stream().filter(TableResult::differs).count();
    for (TableResult table : outcome.tables()) {
      table.faults().forEach(fault -> grid.add(table.table(), "schema", fault));
      List<Difference> samples = table.proof() == null ? List.of() : table.proof().samples();
      for (Difference row :
          samples.stream().limit(Math.max(2, MOST_LINES / 2 / Math.max(1, differing))).toList()) {
        if (row.changes().isEmpty()) {
          grid.add(table.table(), row.sort(), row.key());
        }
        for (Difference.Change whole : row.changes()) {
          Difference.Change change = whole.abridged(LONGEST_VALUE);
          grid.add(
              table.table(),
              row.sort(),
              row.key(),
              change.column(),
              quoted(change.source()) + " → " + quoted(change.target()));
        }
      }
    }
    return grid.lines();
  }

  private List<String> failedChecks() {
    Grid grid = new Grid("<<<<");
    for (CheckResult check : outcome.checks()) {
      if (!check.passed()) {
        grid.add(
            check.table(),
            check.title(),
            check.group(),
            quoted(check.source()) + " → " + quoted(check.target()));
      }
    }
    return grid.lines();
  }

  private static String quoted(@Nullable String value) {
    return value == null ? "NULL" : "'" + value + "'";
  }

  private List<String> perTable(Function<TableResult, List<String>> items) {
    return outcome.tables().stream()
        .filter(table -> !items.apply(table).isEmpty())
        .map(table -> table.table() + ": " + String.join("; ", items.apply(table)))
        .toList();
  }

  private void section(String title, List<String> lines) {
    if (lines.isEmpty()) {
      return;
    }
    terminal.print("");
    String indent = title.isEmpty() ? "" : "  ";
    if (!title.isEmpty()) {
      terminal.print(title);
    }
    lines.stream().limit(MOST_LINES).forEach(line -> terminal.print(indent + line));
    if (lines.size() > MOST_LINES) {
      terminal.print(
          indent + "and " + Words.number(lines.size() - MOST_LINES) + " more; --json lists them");
    }
  }
}
