package dev.waybill.pipeline.plan;

import dev.waybill.connectors.Range;
import dev.waybill.connectors.Snapshot;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.proof.ProofPlan;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the ranges that a discovery reads. A sample is whole ranges, spread over the table. */
record Sampler(Snapshot snapshot, ProofPlan plan) {
  private static final long SMALLEST_RANGE = 1 << 20;
  private static final int RANGES_WANTED = 10;
  private static final int MOST_RANGES = 1000;

  /** Some or all of a table's rows. */
  record Share(List<Range> ranges, boolean isSample) {
    static final Share NOTHING = new Share(List.of(), false);
  }

  Share of(TableName table) {
    if (!plan.settings().isSample()) {
      return new Share(plan.split(snapshot, table), false);
    }
    double share = plan.settings().percent().doubleValue() / 100;
    long total = Range.weight(snapshot.split(table, Long.MAX_VALUE / 2));
    long bytes = Math.max((long) (total * share / RANGES_WANTED), total / MOST_RANGES);
    List<Range> all =
        snapshot.split(table, Math.max(bytes, Math.min(plan.chunkBytes(), SMALLEST_RANGE)));
    if (all.size() < RANGES_WANTED) {
      return new Share(all, false);
    }
    int count = Math.max(2, (int) Math.ceil(all.size() * share));
    // The first and the last are among them, as the oldest and newest rows are the likeliest to
    // differ.
    List<Range> chosen =
        IntStream.range(0, count)
            .mapToObj(index -> all.get((int) ((long) index * (all.size() - 1) / (count - 1))))
            .toList();
    return new Share(chosen, count < all.size());
  }
}
