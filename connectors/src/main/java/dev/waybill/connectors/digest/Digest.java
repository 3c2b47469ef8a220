package dev.waybill.connectors.digest;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A multiset of rows in brief: for each bucket, a count and the sum of the rows' hashes. */
public final class Digest implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_BUCKETS = 4096;
  private static final int ROWS_PER_BUCKET = 512;

  private final long[] counts;
  private final long[] sums;

  public Digest(int buckets) {
    if (buckets <= 0 || Integer.bitCount(buckets) != 1) {
      throw new IllegalArgumentException(buckets + " buckets is not a power of two");
    }
    counts = new long[buckets];
    sums = new long[buckets];
  }

  public static int bucketsFor(long estimatedRows) {
    long wanted = Math.min(estimatedRows / ROWS_PER_BUCKET, MOST_BUCKETS);
    return Integer.highestOneBit((int) Math.max(wanted, 1));
  }

  public static int bucketOf(long keyHash, int buckets) {
    return (int) keyHash & (buckets - 1);
  }

  /** Sums wrap at 64 bits. */
  public void add(int bucket, long rows, long sum) {
    counts[bucket] += rows;
    sums[bucket] += sum;
  }

  public void addAll(Digest other) {
    requireSameBuckets(other);
    for (int bucket = 0; bucket < buckets(); bucket++) {
      add(bucket, other.counts[bucket], other.sums[bucket]);
    }
  }

  /** The sums of some buckets alone. */
  public Digest only(List<Integer> chosen) {
    Digest part = new Digest(buckets());
    chosen.forEach(bucket -> part.add(bucket, rows(bucket), sums[bucket]));
    return part;
  }

  public int buckets() {
    return counts.length;
  }

  public long rows() {
    return Arrays.stream(counts).sum();
  }

  public long rows(int bucket) {
    return counts[bucket];
  }

  public List<Integer> differingBuckets(Digest other) {
    requireSameBuckets(other);
    return IntStream.range(0, buckets())
        .filter(at -> counts[at] != other.counts[at] || sums[at] != other.sums[at])
        .boxed()
        .toList();
  }

  /** The sum over all buckets. */
  public String hex() {
    return HexFormat.of().toHexDigits(Arrays.stream(sums).sum());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Digest digest
        && Arrays.equals(counts, digest.counts)
        && Arrays.equals(sums, digest.sums);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(counts) + Arrays.hashCode(sums);
  }

  @Override
  public String toString() {
    return rows() + " rows, sum " + hex();
  }

  private void requireSameBuckets(Digest other) {
    if (other.buckets() != buckets()) {
      throw new IllegalArgumentException(buckets() + " buckets against " + other.buckets());
    }
  }
}
