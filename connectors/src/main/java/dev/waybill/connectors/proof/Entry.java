package dev.waybill.connectors.proof;

import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.rows.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A row prepared for sorting: its key's hash, its own hash, where it is from, then the row. */
final class Entry {
  private static final int ORIGIN = 2 * Long.BYTES;
  private static final int ROW = ORIGIN + 1;

  /** In the order in which equal rows meet. */
  enum Origin {
    SOURCE,
    REJECTS,
    TARGET;

    /** Rejects are stored in the source's layout. */
    Side layout() {
      return this == TARGET ? Side.TARGET : Side.SOURCE;
    }
  }

  private static final Origin[] ORIGINS = Origin.values();

  private Entry() {}

  @SuppressWarnings("EnumOrdinal") // The order of the constants is the sort order.
  static byte[] of(long keyHash, long rowHash, Origin origin, Row row) {
    int length = row.end() - row.start();
    return ByteBuffer.allocate(ROW + length)
        .putLong(keyHash)
        .putLong(rowHash)
        .put((byte) origin.ordinal())
        .put(row.bytes(), row.start(), length)
        .array();
  }

  static int compare(byte[] first, byte[] second) {
    return Arrays.compareUnsigned(first, 0, ROW, second, 0, ROW);
  }

  static long keyHash(byte[] entry) {
    return ByteBuffer.wrap(entry).getLong(0);
  }

  static long rowHash(byte[] entry) {
    return ByteBuffer.wrap(entry).getLong(Long.BYTES);
  }

  static Origin origin(byte[] entry) {
    return ORIGINS[entry[ORIGIN]];
  }

  static Row row(byte[] entry) {
    return new Row().moveTo(entry, ROW);
  }
}
