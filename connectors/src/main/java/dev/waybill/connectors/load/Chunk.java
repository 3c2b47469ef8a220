package dev.waybill.connectors.load;

import dev.waybill.connectors.Range;
import java.io.Serializable;

/** The rows of one range, which land in one transaction with their ledger entry. */
public record Chunk(TableLoad load, int number, Range range) implements Serializable {
  private static final long LARGE_ROW_BYTES = 32 << 10;
  private static final long STREAMING_BYTES = 8 << 20;

  /** Whether its rows are expected to fit in one element. If not, the sink streams them. */
  public boolean travelsPacked() {
    return range.bytes() != Range.UNKNOWN
        && range.bytes() / Math.max(1, range.rows()) < LARGE_ROW_BYTES
        && packedBytes() <= load.route().source().bufferBytes();
  }

  /** The heap that it is expected to take on its way. */
  public long memory() {
    return travelsPacked() ? packedBytes() : STREAMING_BYTES;
  }

  // A packed cell has a length word that a stored one lacks, and a stored row has a header.
  private long packedBytes() {
    long lengthWords = range.rows() * Math.max(0, Integer.BYTES * load.read().size() - 24);
    return range.bytes() + lengthWords + 1024;
  }
}
