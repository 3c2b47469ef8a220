package dev.waybill.connectors.load;

import dev.waybill.connectors.rows.Row;
import java.util.List;

/** One target transaction that lands chunks. */
public interface LoadTransaction {
  /**
   * Takes the chunks' ledger entries, waiting for any other attempt that has them.
   *
   * @return the chunks that have not landed yet
   * @throws Failure if another run has taken their table over
   */
  List<Chunk> claim(List<Chunk> chunks);

  /** Writes rows and returns their number. A refused row spoils the transaction. */
  long insert(TableLoad load, byte[] rows, int from, int to);

  /** As {@link #insert}, for all the rows of one of several chunks that were claimed together. */
  default long insertWhole(Chunk chunk, byte[] rows, int size) {
    return insert(chunk.load(), rows, 0, size);
  }

  /** As {@link #insert}, but a refused row only undoes this call. */
  long tryInsert(TableLoad load, byte[] rows, int from, int to);

  /** Keeps a bad row, as it was read, in the log tables. */
  void reject(Chunk chunk, String key, String reason, Row row);

  /** The run's rejects, this transaction's among them. Holds others off until it ends. */
  long countRejects();

  void record(List<Receipt> receipts);
}
