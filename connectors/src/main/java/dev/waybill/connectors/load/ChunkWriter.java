package dev.waybill.connectors.load;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Lands chunks exactly once, however often and however many at a time it is asked to. */
public final class ChunkWriter {
  private ChunkWriter() {}

  /** Lands the chunks, which share a route: together where it can, one by one where it must. */
  public static List<Receipt> write(List<ChunkRows> chunks) {
    Target target = chunks.get(0).chunk().load().route().target().database().target();
    List<Receipt> receipts = new ArrayList<>();
    List<ChunkRows> packed = chunks.stream().filter(chunk -> chunk.rows() != null).toList();
    List<ChunkRows> streamed = chunks.stream().filter(chunk -> chunk.rows() == null).toList();
    try {
      if (!packed.isEmpty()) {
        receipts.addAll(target.load(transaction -> writePacked(transaction, packed)));
      }
    } catch (Failure failure) {
      if (!failure.blamesRow()) {
        throw failure;
      }
      streamed = chunks;
    }
    for (ChunkRows each : streamed) {
      receipts.add(target.load(transaction -> writeStreamed(transaction, each.chunk())));
    }
    return receipts;
  }

  private static List<Receipt> writePacked(LoadTransaction transaction, List<ChunkRows> chunks) {
    Set<Chunk> due = Collections.newSetFromMap(new IdentityHashMap<>());
    due.addAll(transaction.claim(chunks.stream().map(ChunkRows::chunk).toList()));
    List<Receipt> receipts = new ArrayList<>();
    List<Receipt> landed = new ArrayList<>();
    for (ChunkRows each : chunks) {
      Chunk chunk = each.chunk();
      Receipt receipt = Receipt.none(chunk);
      if (due.remove(chunk)) {
        byte[] rows = requireNonNull(each.rows());
        long count = each.size() == 0 ? 0 : transaction.insertWhole(chunk, rows, each.size());
        receipt = new Receipt(chunk, count, 0, each.size(), each.changes());
        landed.add(receipt);
      }
      receipts.add(receipt);
    }
    transaction.record(landed);
    return receipts;
  }

  private static Receipt writeStreamed(LoadTransaction transaction, Chunk chunk) {
    if (transaction.claim(List.of(chunk)).isEmpty()) {
      return Receipt.none(chunk);
    }
    Receipt receipt = new StreamedChunk(transaction, chunk).land();
    transaction.record(List.of(receipt));
    return receipt;
  }
}
