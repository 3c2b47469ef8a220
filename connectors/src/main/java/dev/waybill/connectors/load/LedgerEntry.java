package dev.waybill.connectors.load;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows about one target table.
 *
 * @param origin the source server, database and table, however they were reached
 * @param source the same for people
 * @param layout see {@link TableLoad#layout}
 * @param staging where an append's rows wait to be published
 */
public record LedgerEntry(
    TableName table,
    String generation,
    String origin,
    String source,
    String layout,
    State state,
    @Nullable TableName staging,
    List<Slot> chunks)
    implements Serializable {
  /** How far a load has come. */
  public enum State {
    LOADING,
    /** An append whose rows are in the table, while the job's last steps are still to do. */
    PUBLISHED,
    FINISHED
  }

  /** A planned chunk and, once it has landed, what it wrote. */
  public record Slot(int number, Range range, boolean landed, long rows, long rejected)
      implements Serializable {}

  /** A run's entries. Fails if a chunk has not landed, as after a crash of the server. */
  public static List<LedgerEntry> landedBy(String run, List<LedgerEntry> ledger) {
    List<LedgerEntry> ours =
        ledger.stream().filter(entry -> entry.generation().equals(run)).toList();
    for (LedgerEntry entry : ours) {
      if (!entry.chunks().stream().allMatch(Slot::landed)) {
        throw new Failure(
            "The target lost chunks of "
                + entry.table()
                + ", as a crash of its server would cause.");
      }
    }
    return ours;
  }

  public long rows() {
    return chunks.stream().mapToLong(Slot::rows).sum();
  }

  public long rejected() {
    return chunks.stream().mapToLong(Slot::rejected).sum();
  }

  public TableName into() {
    return staging != null && state == State.LOADING ? staging : table;
  }
}
