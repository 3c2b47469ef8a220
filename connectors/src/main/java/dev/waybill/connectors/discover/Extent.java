package dev.waybill.connectors.discover;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.Shape;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Integers;
import dev.waybill.connectors.values.Texts;
import dev.waybill.connectors.values.Times;
import java.io.Serializable;
import java.util.Optional;

/** How much room a column's values need. */
final class Extent implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int ENDLESS = Integer.MAX_VALUE;

  /** Of whole numbers, the sign aside. */
  private int bits;

  /** A decimal's digits before the point, or a text's characters; 1 for a time of day. */
  private int size;

  private int scale;

  /** Takes in a proper value, and says whether it needs more room than those before it. */
  boolean add(Row row, int cell, Kind kind) {
    return switch (kind) {
      case INT16, INT32, INT64 -> grow(bits(Integers.read(row, cell)), 0, 0);
      case DECIMAL ->
          Decimals.isFinite(row, cell)
              ? grow(
                  Decimals.isLong(row, cell) ? bits(Decimals.toLong(row, cell)) : ENDLESS,
                  Decimals.wholeDigits(row, cell),
                  Decimals.leastScale(row, cell))
              : grow(ENDLESS, ENDLESS, 0);
      case TEXT ->
          row.length(cell) > size
              && grow(
                  0,
                  Texts.characters(row.bytes(), row.offset(cell), Texts.end(row, cell, kind)),
                  0);
      case TIMESTAMP ->
          grow(
              0,
              row.int64(cell) % Times.MICROS_PER_DAY == 0 && Times.nanos(row, cell) == 0 ? 0 : 1,
              0);
      default -> false;
    };
  }

  /** Says whether the other needs more room. */
  boolean addAll(Extent other) {
    return grow(other.bits, other.size, other.scale);
  }

  private static int bits(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
  }

  private boolean grow(int moreBits, int moreSize, int moreScale) {
    boolean grows = moreBits > bits || moreSize > size || moreScale > scale;
    bits = Math.max(bits, moreBits);
    size = Math.max(size, moreSize);
    scale = Math.max(scale, moreScale);
    return grows;
  }

  /** The narrowest type for these values, if the target's is wider. A chosen limit is respected. */
  Optional<ValueType> narrowerThan(ValueType target, Kind source) {
    Kind kind = target.kind();
    if (!Shape.of(target).isBuiltIn() || (kind.isNumber() ? !isExact(source) : source != kind)) {
      return Optional.empty();
    }
    if (isExact(kind) && target.scale() == 0 && bits != ENDLESS) {
      Kind least = bits < Short.SIZE ? Kind.INT16 : bits < Integer.SIZE ? Kind.INT32 : Kind.INT64;
      return least == kind ? Optional.empty() : Optional.of(ValueType.of(least, ""));
    }
    if (kind == Kind.TIMESTAMP && size == 0) {
      return Optional.of(ValueType.of(Kind.DATE, ""));
    }
    return (kind == Kind.DECIMAL || kind == Kind.TEXT) && !target.isLimited() && size != ENDLESS
        ? Optional.of(ValueType.of(kind, Math.max(size + scale, 1), scale, ""))
        : Optional.empty();
  }

  private static boolean isExact(Kind kind) {
    return kind == Kind.DECIMAL || Integers.includes(kind);
  }
}
