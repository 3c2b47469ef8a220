package dev.waybill.connectors.oracle;

import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Interval;
import dev.waybill.connectors.values.Times;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.Locale;

/**
 * Dates, timestamps and intervals as Oracle stores them. A date is copied by its fields, so
 * 1500-03-01 stays that, though Oracle's calendar is Julian before 1582. It has no year 0.
 */
final class TimeBytes {
  static final int DATE_BYTES = 7;
  private static final long MICROS_PER_SECOND = 1_000_000;

  private TimeBytes() {}

  /** For a DATE, or a TIMESTAMP, which may leave out a fraction of zero. */
  static void appendTimestamp(byte[] bytes, RowBuffer out) {
    int century = (bytes[0] & 0xFF) - 100;
    int ofCentury = (bytes[1] & 0xFF) - 100;
    int year = century * 100 + ofCentury;
    int isoYear = year < 0 ? year + 1 : year;
    int month = bytes[2];
    int day = bytes[3];
    int hour = bytes[4] - 1;
    int minute = bytes[5] - 1;
    int second = bytes[6] - 1;
    int nanos = bytes.length > DATE_BYTES ? int32(bytes, DATE_BYTES) : 0;
    boolean sound =
        within(year, -4712, 9999)
            && within(ofCentury, -99, 99)
            && century * ofCentury >= 0
            && within(hour, 0, 23)
            && within(minute, 0, 59)
            && within(second, 0, 59)
            && within(nanos, 0, 999_999_999);
    if (sound
        && year != 0
        && within(month, 1, 12)
        && within(day, 1, Month.of(month).length(Year.isLeap(isoYear)))) {
      Times.append(
          Times.days(LocalDate.of(isoYear, month, day)) * Times.MICROS_PER_DAY
              + micros(hour, minute, second, nanos),
          nanos % 1000,
          out);
    } else {
      out.addMisfit(
          sound && year >= 0 && (year == 0 || month == 0 || day == 0)
              ? Misfit.ZERO_DATE
              : Misfit.OTHER_TYPE,
          String.format(
                  Locale.ROOT,
                  "%04d-%02d-%02d %02d:%02d:%02d",
                  year,
                  month,
                  day,
                  hour,
                  minute,
                  second)
              + (nanos == 0 ? "" : String.format(Locale.ROOT, ".%09d", nanos)));
    }
  }

  static void appendMonths(byte[] bytes, RowBuffer out) {
    long months = 12L * signed(bytes, 0) + bytes[4] - 60;
    if (months == (int) months) {
      new Interval((int) months, 0, 0, 0).append(out);
    } else {
      out.addMisfit(Misfit.OTHER_TYPE, months / 12 + " years " + months % 12 + " mons");
    }
  }

  /** Each field of a negative interval is negative. */
  static void appendDays(byte[] bytes, RowBuffer out) {
    int nanos = signed(bytes, 7);
    new Interval(
            0,
            signed(bytes, 0),
            micros(bytes[4] - 60, bytes[5] - 60, bytes[6] - 60, nanos),
            nanos % 1000)
        .append(out);
  }

  /**
   * The first {@code length} of 13 bytes: 7 for a DATE, 11 for a TIMESTAMP, and all for one in UTC.
   */
  static byte[] timestamp(LocalDateTime time, int length) {
    int year = time.getYear() > 0 ? time.getYear() : time.getYear() - 1;
    ByteBuffer bytes = ByteBuffer.allocate(13);
    put(
        bytes,
        year / 100 + 100,
        year % 100 + 100,
        time.getMonthValue(),
        time.getDayOfMonth(),
        time.getHour() + 1,
        time.getMinute() + 1,
        time.getSecond() + 1);
    put(bytes.putInt(time.getNano()), 20, 60);
    return Arrays.copyOf(bytes.array(), length);
  }

  static byte[] months(Interval span) {
    return put(
            ByteBuffer.allocate(5).putInt((span.months() / 12) ^ Integer.MIN_VALUE),
            span.months() % 12 + 60)
        .array();
  }

  static byte[] days(Interval span) {
    int seconds = (int) (span.micros() / MICROS_PER_SECOND);
    int nanos = (int) (span.micros() % MICROS_PER_SECOND) * 1000 + span.nanos();
    ByteBuffer bytes = ByteBuffer.allocate(11).putInt(span.days() ^ Integer.MIN_VALUE);
    return put(bytes, seconds / 3600 + 60, seconds / 60 % 60 + 60, seconds % 60 + 60)
        .putInt(nanos ^ Integer.MIN_VALUE)
        .array();
  }

  private static ByteBuffer put(ByteBuffer bytes, int... fields) {
    for (int field : fields) {
      bytes.put((byte) field);
    }
    return bytes;
  }

  private static long micros(int hour, int minute, int second, int nanos) {
    return (hour * 3600L + minute * 60L + second) * MICROS_PER_SECOND + nanos / 1000;
  }

  private static boolean within(int value, int least, int most) {
    return value >= least && value <= most;
  }

  private static int signed(byte[] bytes, int at) {
    return int32(bytes, at) ^ Integer.MIN_VALUE;
  }

  private static int int32(byte[] bytes, int at) {
    return ByteBuffer.wrap(bytes).getInt(at);
  }
}
