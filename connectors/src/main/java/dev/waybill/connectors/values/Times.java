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
  private static final int MICROS_PER_SECOND = 1_000_000;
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

  public static boolean hasTimestamp(long days) {
    return Math.abs(days) < END_OF_TIMESTAMPS
        || days == Integer.MAX_VALUE
        || days == Integer.MIN_VALUE;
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
    return NANOS_PER_TICK[digits];
  }

  static boolean isInfinite(long micros) {
    return micros == Long.MAX_VALUE || micros == Long.MIN_VALUE;
  }

  static String dateText(int days) {
    if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
      return infinity(days);
    }
    return dated(days, "");
  }

  static String timestampText(long micros, int nanos, String zone) {
    if (isInfinite(micros)) {
      return infinity(micros);
    }
    String time = timeText(Math.floorMod(micros, MICROS_PER_DAY), nanos);
    return dated(Math.floorDiv(micros, MICROS_PER_DAY), " " + time + zone);
  }

  static String timeText(long micros, int nanos) {
    StringBuilder text = new StringBuilder(micros < 0 || nanos < 0 ? "-" : "");
    long seconds = Math.abs(micros / MICROS_PER_SECOND);
    padded(seconds / 3600, 2, text).append(':');
    padded(seconds / 60 % 60, 2, text).append(':');
    padded(seconds % 60, 2, text);
    long fraction = Math.abs(micros % MICROS_PER_SECOND * 1000 + nanos);
    if (fraction > 0) {
      int digits = 9;
      for (; fraction % 10 == 0; digits--) {
        fraction /= 10;
      }
      padded(fraction, digits, text.append('.'));
    }
    return text.toString();
  }

  private static String dated(long days, String time) {
    LocalDate date = date(days);
    int year = date.getYear();
    StringBuilder text = new StringBuilder(40);
    padded(year > 0 ? year : 1 - year, 4, text).append('-');
    padded(date.getMonthValue(), 2, text).append('-');
    return padded(date.getDayOfMonth(), 2, text)
        .append(time)
        .append(year > 0 ? "" : " BC")
        .toString();
  }

  private static String infinity(long extreme) {
    return extreme > 0 ? "infinity" : "-infinity";
  }

  private static StringBuilder padded(long value, int width, StringBuilder text) {
    for (long limit = NANOS_PER_TICK[10 - width]; limit > 1 && value < limit; limit /= 10) {
      text.append('0');
    }
    return text.append(value);
  }
}
