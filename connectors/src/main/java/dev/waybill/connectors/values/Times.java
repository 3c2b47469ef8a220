package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.time.LocalDate;
import java.util.stream.LongStream;

/**
 * Dates and times as counts from 2000-01-01, which never pass through a time zone. A time that is
 * finer than a microsecond has 16 more bits at its cell's end, for the nanoseconds.
 */
public final class Times {
  public static final long MICROS_PER_DAY = 86_400_000_000L;
  static final int MICROS_PER_SECOND = 1_000_000;
  private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long[] NANOS_PER_TICK =
      LongStream.iterate(1_000_000_000, tick -> tick / 10).limit(10).toArray();

  /** 294277-01-01, where timestamps end and dates go on. */
  private static final int END_OF_TIMESTAMPS = 106_751_983;

  private Times() {}

  public static long days(LocalDate date) {
    return date.toEpochDay() - EPOCH_DAY;
  }

  static LocalDate date(long days) {
    return LocalDate.ofEpochDay(EPOCH_DAY + days);
  }

  /** Whether a date's cell, which may be infinite, has a timestamp that equals it. */
  public static boolean hasTimestamp(long days) {
    return isTimestampDay(days) || days == Integer.MAX_VALUE || days == Integer.MIN_VALUE;
  }

  static boolean isTimestampDay(long days) {
    return Math.abs(days) < END_OF_TIMESTAMPS;
  }

  /** Whether a date's cell can hold this day, and not take it for an infinity. */
  static boolean isDateDay(long days) {
    return days > Integer.MIN_VALUE && days < Integer.MAX_VALUE;
  }

  /** The start of a day for which {@link #hasTimestamp} holds. */
  public static long midnight(int days) {
    return switch (days) {
      case Integer.MAX_VALUE -> Long.MAX_VALUE;
      case Integer.MIN_VALUE -> Long.MIN_VALUE;
      default -> days * MICROS_PER_DAY;
    };
  }

  public static void append(long micros, int nanos, RowBuffer out) {
    if (nanos == 0) {
      out.beginCell(Long.BYTES).putLong(micros);
    } else {
      out.beginCell(Long.BYTES + Short.BYTES).putLong(micros).putShort((short) nanos);
    }
  }

  /** What a time, a timestamp or an interval has below the microsecond. */
  public static int nanos(Row row, int cell) {
    int end = row.offset(cell) + row.length(cell);
    return row.length(cell) % Long.BYTES == 0
        ? 0
        : (row.bytes()[end - 2] << 8) | (row.bytes()[end - 1] & 0xFF);
  }

  /** Whether the value has no more than so many digits after the second's point. */
  public static boolean fits(Row row, int cell, int digits) {
    long micros = row.int64(cell);
    return isInfinite(micros)
        || (micros % MICROS_PER_SECOND * 1000 + nanos(row, cell)) % nanosPerTick(digits) == 0;
  }

  static long nanosPerTick(int digits) {
    return NANOS_PER_TICK[Math.min(digits, 9)];
  }

  static boolean isInfinite(long micros) {
    return micros == Long.MAX_VALUE || micros == Long.MIN_VALUE;
  }
}
