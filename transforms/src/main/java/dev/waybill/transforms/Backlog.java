package dev.waybill.transforms;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.load.Chunk;
import dev.waybill.connectors.load.ChunkRows;
import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.connectors.rows.RowBuffer;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The chunks that a run in this process has yet to release, and the memory that they may take. */
final class Backlog {
  private static final long SMALL_BYTES = 4 << 20;
  private static final int CHUNKS_PER_BUNDLE = 50;
  private static final Map<String, Backlog> BY_RUN = new ConcurrentHashMap<>();

  private final List<List<Chunk>> bundles;
  private final Semaphore kilobytes;
  // Reading into used arrays spares the collector all of the data. No more are kept than were in
  // flight.
  private final Deque<byte[]> spareArrays = new ConcurrentLinkedDeque<>();
  private final boolean reusesArrays;
  private final Set<TableName> oversized = ConcurrentHashMap.newKeySet();

  private Backlog(CopyPlan plan, boolean reusesArrays) {
    this.reusesArrays = reusesArrays;
    bundles = Lanes.batch(plan.chunks(), Chunk::memory, SMALL_BYTES, CHUNKS_PER_BUNDLE);
    // Enough for every reader and every writer to have a bundle, if the heap has room.
    int largest = bundles.stream().mapToInt(Backlog::kilobytes).max().orElse(0);
    long wanted = 2L * plan.target().connections() * largest;
    int budget =
        (int) Math.max(largest, Math.min(wanted, Runtime.getRuntime().maxMemory() / 4 / 1024));
    kilobytes = new Semaphore(budget);
  }

  static String open(CopyPlan plan, boolean reusesArrays) {
    BY_RUN.put(plan.run().id(), new Backlog(plan, reusesArrays));
    return plan.run().id();
  }

  static Backlog of(String run) {
    return requireNonNull(BY_RUN.get(run));
  }

  static void close(String run) {
    BY_RUN.remove(run);
  }

  private static @Nullable Backlog of(Chunk chunk) {
    return BY_RUN.get(chunk.load().route().generation());
  }

  /**
   * Notes that a chunk outgrew its estimate, as compressed values do. Its table's others will too.
   */
  static void outgrew(Chunk chunk) {
    Backlog backlog = of(chunk);
    if (backlog != null) {
      backlog.oversized.add(chunk.load().table());
    }
  }

  static boolean isWorthPacking(Chunk chunk) {
    Backlog backlog = of(chunk);
    return chunk.travelsPacked()
        && (backlog == null || !backlog.oversized.contains(chunk.load().table()));
  }

  /** Room for a chunk's rows. */
  static RowBuffer bufferFor(Chunk chunk) {
    Backlog backlog = chunk.memory() < SMALL_BYTES ? null : of(chunk);
    byte[] spare = backlog == null ? null : backlog.spareArrays.poll();
    return spare != null && spare.length >= chunk.memory()
        ? new RowBuffer(spare)
        : new RowBuffer((int) chunk.memory());
  }

  /** Frees the room of a chunk that has landed. */
  static void settle(ChunkRows landed) {
    recycle(landed);
    Backlog backlog = of(landed.chunk());
    if (backlog != null) {
      backlog.kilobytes.release(kilobytes(List.of(landed.chunk())));
    }
  }

  /** Keeps the array of rows that nothing will read again. */
  static void recycle(ChunkRows spent) {
    Backlog backlog = spent.chunk().memory() < SMALL_BYTES ? null : of(spent.chunk());
    byte[] array = spent.rows();
    if (backlog != null && backlog.reusesArrays && array != null) {
      backlog.spareArrays.add(array);
    }
  }

  private static int kilobytes(List<Chunk> chunks) {
    return chunks.stream().mapToInt(chunk -> (int) (chunk.memory() >> 10)).sum();
  }

  int size() {
    return bundles.size();
  }

  /** The bundle, unless there is still no room for it after a short wait. */
  Optional<List<Chunk>> admit(long position) throws InterruptedException {
    List<Chunk> bundle = bundles.get((int) position);
    return kilobytes.tryAcquire(kilobytes(bundle), 1, TimeUnit.SECONDS)
        ? Optional.of(bundle)
        : Optional.empty();
  }
}
