package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import java.util.Optional;

/** Conversions into dates and times. None moves a value between a wall clock and UTC. */
final class TimeConversions {
  private static final long[] MICROS_PER_TICK = {1_000_000, 100_000, 10_000, 1_000, 100, 10, 1};

  private TimeConversions() {}

  static Optional<Conversion> between(ValueType from, ValueType to) {
    if (from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP) {
      return Optional.of(TimeConversions::dateToTimestamp);
    }
    if (from.kind() == Kind.TIMESTAMP && to.kind() == Kind.DATE) {
      return Optional.of(TimeConversions::timestampToDate);
    }
    long tick = tick(to);
    if (from.kind() != to.kind() || tick <= tick(from)) {
      return Conversion.onlyFrom(to.kind(), from.kind());
    }
    return Optional.of(
        (row, cell, out) -> {
          long micros = row.int64(cell);
          return (micros % tick == 0 || Times.isInfinite(micros))
              && Conversion.copy(row, cell, out);
        });
  }

  private static long tick(ValueType type) {
    return type.precision() == ValueType.UNLIMITED ? 1 : MICROS_PER_TICK[type.precision()];
  }

  private static boolean dateToTimestamp(Row row, int cell, RowBuffer out) {
    int days = row.int32(cell);
    return Times.hasTimestamp(days) && Integers.append(Times.midnight(days), Kind.INT64, out);
  }

  private static boolean timestampToDate(Row row, int cell, RowBuffer out) {
    long micros = row.int64(cell);
    if (Times.isInfinite(micros)) {
      return Integers.append(micros > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE, Kind.INT32, out);
    }
    return micros % Times.MICROS_PER_DAY == 0
        && Integers.append(micros / Times.MICROS_PER_DAY, Kind.INT32, out);
  }
}
