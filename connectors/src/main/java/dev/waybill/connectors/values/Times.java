package dev.waybill.connectors.values;

import java.time.LocalDate;

/** Dates and times as counts from 2000-01-01, which never pass through a time zone. */
public final class Times {
  static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final int MICROS_PER_SECOND = 1_000_000;
  private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();

  /** 294277-01-01, where timestamps end and dates go on. */
  private static final int END_OF_TIMESTAMPS = 106_751_983;

  private Times() {}

  public static boolean hasTimestamp(int days) {
    return days < END_OF_TIMESTAMPS || days == Integer.MAX_VALUE;
  }

  /** The start of a day for which {@link #hasTimestamp} holds. */
  public static long midnight(int days) {
    return switch (days) {
      case Integer.MAX_VALUE -> Long.MAX_VALUE;
      case Integer.MIN_VALUE -> Long.MIN_VALUE;
      default -> days * MICROS_PER_DAY;
    };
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

  static String timestampText(long micros, String zone) {
    if (isInfinite(micros)) {
      return infinity(micros);
    }
    String time = timeText(Math.floorMod(micros, MICROS_PER_DAY));
    return dated(Math.floorDiv(micros, MICROS_PER_DAY), " " + time + zone);
  }

  static String timeText(long micros) {
    long seconds = micros / MICROS_PER_SECOND;
    String clock =
        padded(seconds / 3600, 2)
            + ":"
            + padded(seconds / 60 % 60, 2)
            + ":"
            + padded(seconds % 60, 2);
    long fraction = micros % MICROS_PER_SECOND;
    int digits = 6;
    for (; digits > 0 && fraction % 10 == 0; digits--) {
      fraction /= 10;
    }
    return digits == 0 ? clock : clock + "." + padded(fraction, digits);
  }

  private static String dated(long days, String time) {
    LocalDate date = LocalDate.ofEpochDay(EPOCH_DAY + days);
    int year = date.getYear();
    return padded(year > 0 ? year : 1 - year, 4)
        + "-"
        + padded(date.getMonthValue(), 2)
        + "-"
        + padded(date.getDayOfMonth(), 2)
        + time
        + (year > 0 ? "" : " BC");
  }

  private static String infinity(long extreme) {
    return extreme > 0 ? "infinity" : "-infinity";
  }

  private static String padded(long value, int width) {
    String digits = Long.toString(value);
    return "0".repeat(Math.max(width - digits.length(), 0)) + digits;
  }
}
