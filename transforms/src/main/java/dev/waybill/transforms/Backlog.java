package dev.waybill.transforms;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.load.Chunk;
import dev.waybill.connectors.load.CopyPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The chunks that a run in this process has yet to release, and the memory that they may take. */
final class Backlog {
  private static final long SMALL_BYTES = 4 << 20;
  private static final int CHUNKS_PER_BUNDLE = 50;
  private static final Map<String, Backlog> BY_RUN = new ConcurrentHashMap<>();

  private final List<List<Chunk>> bundles;
  private final Semaphore kilobytes;

  private Backlog(CopyPlan plan) {
    bundles = Lanes.batch(plan.chunks(), Chunk::memory, SMALL_BYTES, CHUNKS_PER_BUNDLE);
    // Enough for every reader and every writer to have a bundle, if the heap has room.
    int largest = bundles.stream().mapToInt(Backlog::kilobytes).max().orElse(0);
    long wanted = 2L * plan.target().connections() * largest;
    int budget =
        (int) Math.max(largest, Math.min(wanted, Runtime.getRuntime().maxMemory() / 4 / 1024));
    kilobytes = new Semaphore(budget);
  }

  static String open(CopyPlan plan) {
    BY_RUN.put(plan.run().id(), new Backlog(plan));
    return plan.run().id();
  }

  static Backlog of(String run) {
    return requireNonNull(BY_RUN.get(run));
  }

  static void close(String run) {
    BY_RUN.remove(run);
  }

  static void settle(Chunk chunk) {
    Backlog backlog = BY_RUN.get(chunk.load().route().generation());
    if (backlog != null) {
      backlog.kilobytes.release(kilobytes(List.of(chunk)));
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
