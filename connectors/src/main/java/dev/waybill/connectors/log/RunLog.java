package dev.waybill.connectors.log;

import dev.waybill.connectors.load.LedgerEntry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The log tables: the record of each run that an auditor can query. */
public interface RunLog {
  /** Why this role cannot write the log tables here, with the remedy. */
  Optional<String> obstacle();

  /** Whether the log tables are here, and this role may read them. */
  boolean isReadable();

  /** Records that a run has begun, creating the log tables where they are missing. */
  void begin(Run run);

  /** Records a run's results and verdict, and waits until they are on disk. */
  void finish(Outcome outcome);

  /** Records why a run that had begun stopped. */
  void fail(String run, String reason);

  /** The latest runs whose target's address ends in {@code target}, newest first. */
  List<Entry> recent(int runs, String target);

  /** A run as the log has it. One whose process died without a word is "interrupted". */
  record Entry(
      Run run, String status, String message, @Nullable Instant finished, List<Line> tables) {}

  /** One table's progress or result. */
  record Line(
      String table,
      String status,
      long chunks,
      long chunksLanded,
      long rows,
      long rejected,
      long differences) {
    /** How far a load has come. */
    public static Line of(LedgerEntry load) {
      long landed = load.chunks().stream().filter(LedgerEntry.Slot::landed).count();
      return new Line(
          load.table().toString(),
          landed == load.chunks().size() ? "loaded" : "loading",
          load.chunks().size(),
          landed,
          load.rows(),
          load.rejected(),
          0);
    }
  }
}
