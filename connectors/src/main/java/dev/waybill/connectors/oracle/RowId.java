package dev.waybill.connectors.oracle;

import java.util.Comparator;

/**
 * A row's place in a heap table. ROWIDs are in this order, which is not that of their text.
 *
 * @param object the segment's DATA_OBJECT_ID
 * @param address 10 bits of file and 22 of block, or 32 of block in a bigfile tablespace
 */
record RowId(long object, long address, int slot) implements Comparable<RowId> {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  private static final int BLOCK_BITS = 22;
  private static final int BIGFILE = 1024;
  private static final Comparator<RowId> ORDER =
      Comparator.comparingLong(RowId::object)
          .thenComparingLong(RowId::address)
          .thenComparingInt(RowId::slot);

  /** The first row of a block, as DBA_EXTENTS gives it. */
  static RowId of(long object, int relativeFile, long block) {
    return new RowId(
        object, relativeFile == BIGFILE ? block : ((long) relativeFile << BLOCK_BITS) + block, 0);
  }

  static RowId parse(String text) {
    return new RowId(
        decode(text, 0, 6),
        (decode(text, 6, 9) << BLOCK_BITS) + decode(text, 9, 15),
        (int) decode(text, 15, 18));
  }

  /** The first row of the block so many further on. */
  RowId plusBlocks(long blocks) {
    return new RowId(object, address + blocks, 0);
  }

  @Override
  public int compareTo(RowId other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return encode(object, 6)
        + encode(address >> BLOCK_BITS, 3)
        + encode(address & ((1 << BLOCK_BITS) - 1), 6)
        + encode(slot, 3);
  }

  private static long decode(String text, int from, int to) {
    return text.substring(from, to)
        .chars()
        .asLongStream()
        .reduce(0, (value, digit) -> value * 64 + DIGITS.indexOf((int) digit));
  }

  private static String encode(long value, int digits) {
    StringBuilder text = new StringBuilder();
    for (int shift = 6 * (digits - 1); shift >= 0; shift -= 6) {
      text.append(DIGITS.charAt((int) (value >> shift) & 63));
    }
    return text.toString();
  }
}
