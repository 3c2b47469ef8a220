package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;

/** Cells that hold a whole number. A boolean counts as 0 or 1. */
public final class Integers {
  private Integers() {}

  public static boolean includes(Kind kind) {
    return kind == Kind.INT16 || kind == Kind.INT32 || kind == Kind.INT64;
  }

  public static long read(Row row, int cell) {
    return switch (row.length(cell)) {
      case Long.BYTES -> row.int64(cell);
      case Integer.BYTES -> row.int32(cell);
      case Short.BYTES -> row.int16(cell);
      case 1 -> row.bytes()[row.offset(cell)];
      default -> throw new IllegalArgumentException("an integer of " + row.length(cell) + " bytes");
    };
  }

  /** Appends the value, or returns false where it is out of the kind's range. */
  static boolean append(long value, Kind kind, RowBuffer out) {
    if (kind == Kind.INT64) {
      out.beginCell(Long.BYTES).putLong(value);
    } else if (kind == Kind.INT32 && value == (int) value) {
      out.beginCell(Integer.BYTES).putInt((int) value);
    } else if (kind == Kind.INT16 && value == (short) value) {
      out.beginCell(Short.BYTES).putShort((short) value);
    } else if (kind == Kind.BOOLEAN && (value == 0 || value == 1)) {
      out.beginCell(1).put((byte) value);
    } else {
      return false;
    }
    return true;
  }
}
