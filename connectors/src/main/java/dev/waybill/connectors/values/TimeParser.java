package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.RowBuffer;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Dates and times from ISO text, with a space or a T between them. An instant must state its
 * offset, and a wall clock must not.
 */
final class TimeParser {
  private static final int DATE_AFTER_YEAR = "-MM-DD".length();
  private static final long NONE = Long.MIN_VALUE;

  private final byte[] text;
  private final int end;
  private int at;
  private int nanos;

  private TimeParser(byte[] text, int from, int to) {
    this.text = text;
    this.at = from;
    this.end = to;
  }

  static boolean append(byte[] text, int from, int to, Kind kind, RowBuffer out) {
    if (kind == Kind.TIME) {
      return new TimeParser(text, from, to).time(out);
    }
    if (to > from && text[to - 1] == 'y') {
      return infinity(ValueParser.ascii(text, from, to), kind, out);
    }
    boolean bc = to - from > 3 && text[to - 1] == 'C' && text[to - 2] == 'B' && text[to - 3] == ' ';
    TimeParser parser = new TimeParser(text, from, bc ? to - 3 : to);
    long day = parser.day(bc);
    return day != NONE && parser.moment(day, kind, out);
  }

  private static boolean infinity(String word, Kind kind, RowBuffer out) {
    boolean late = word.equalsIgnoreCase("infinity");
    if (!late && !word.equalsIgnoreCase("-infinity")) {
      return false;
    }
    return kind == Kind.DATE
        ? Integers.append(late ? Integer.MAX_VALUE : Integer.MIN_VALUE, Kind.INT32, out)
        : Integers.append(late ? Long.MAX_VALUE : Long.MIN_VALUE, Kind.INT64, out);
  }

  /** A time may be negative, or longer than a day. */
  private boolean time(RowBuffer out) {
    int sign = skip('-') ? -1 : 1;
    long micros = clock(4);
    if (micros == NONE || at < end) {
      return false;
    }
    Times.append(sign * micros, sign * nanos, out);
    return true;
  }

  private boolean moment(long day, Kind kind, RowBuffer out) {
    long micros = at == end ? 0 : skip(' ') || skip('T') ? clock(2) : NONE;
    long offset = kind == Kind.INSTANT ? offset() : 0;
    if (micros == NONE || micros >= Times.MICROS_PER_DAY || offset == NONE || at < end) {
      return false;
    }
    if (kind == Kind.DATE) {
      return micros == 0
          && nanos == 0
          && Times.isDateDay(day)
          && Integers.append(day, Kind.INT32, out);
    }
    if (!Times.isTimestampDay(day)) {
      return false;
    }
    Times.append(day * Times.MICROS_PER_DAY + micros - offset, nanos, out);
    return true;
  }

  private long day(boolean bc) {
    int written = number(4, 7);
    if (written < 1 || end - at < DATE_AFTER_YEAR) {
      return NONE;
    }
    int year = bc ? 1 - written : written;
    int month = skip('-') ? pair() : -1;
    int day = skip('-') ? pair() : -1;
    return month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))
        ? NONE
        : Times.days(LocalDate.of(year, month, day));
  }

  private long clock(int mostHourDigits) {
    int hours = number(1, mostHourDigits);
    int minutes = skip(':') ? pair() : -1;
    boolean hasSeconds = skip(':');
    int seconds = hasSeconds ? pair() : 0;
    int fraction = 0;
    if (hasSeconds && skip('.')) {
      int start = at;
      fraction = number(1, 9);
      for (int digits = at - start; digits < 9; digits++) {
        fraction *= 10;
      }
    }
    if (hours < 0 || minutes < 0 || minutes > 59 || seconds < 0 || seconds > 59 || fraction < 0) {
      return NONE;
    }
    nanos = fraction % 1000;
    return ((hours * 60L + minutes) * 60 + seconds) * 1_000_000 + fraction / 1000;
  }

  private long offset() {
    if (skip('Z')) {
      return 0;
    }
    skip(' ');
    int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
    int hours = pair();
    int minutes = skip(':') || at < end ? pair() : 0;
    int seconds = skip(':') ? pair() : 0;
    return sign == 0
            || hours < 0
            || hours > 18
            || minutes < 0
            || minutes > 59
            || seconds < 0
            || seconds > 59
        ? NONE
        : sign * ((hours * 60L + minutes) * 60 + seconds) * 1_000_000;
  }

  /** -1 if there are too few digits. */
  private int number(int leastDigits, int mostDigits) {
    int last = Math.min(end, at + mostDigits);
    int stop = at;
    int value = 0;
    for (; stop < last && NumberParser.isDigit(text[stop]); stop++) {
      value = value * 10 + (text[stop] - '0');
    }
    if (stop - at < leastDigits) {
      return -1;
    }
    at = stop;
    return value;
  }

  /** As {@link #number} for exactly two digits, without a loop. */
  private int pair() {
    if (end - at < 2 || !NumberParser.isDigit(text[at]) || !NumberParser.isDigit(text[at + 1])) {
      return -1;
    }
    at += 2;
    return (text[at - 2] - '0') * 10 + (text[at - 1] - '0');
  }

  private boolean skip(char expected) {
    if (at < end && text[at] == expected) {
      at++;
      return true;
    }
    return false;
  }
}
