package dev.waybill.connectors.values;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import java.time.LocalDate;

/**
 * Prints booleans, exact numbers, UUIDs, dates and times straight into an array. Each method takes
 * the position to write at, and returns the one after what it wrote.
 */
final class Printer {
  /** More than any integer, UUID, date or time takes. */
  private static final int FIXED_BYTES = 48;

  private Printer() {}

  static boolean prints(Kind kind) {
    return kind == Kind.BOOLEAN
        || kind == Kind.UUID
        || kind == Kind.DECIMAL
        || Integers.includes(kind)
        || kind.isTime();
  }

  static int mostBytes(Row row, int cell, Kind kind) {
    return kind == Kind.DECIMAL
        ? FIXED_BYTES
            + 4 * Math.max(Decimals.weight(row, cell), 0)
            + Decimals.displayScale(row, cell)
        : FIXED_BYTES;
  }

  static String text(Row row, int cell, Kind kind) {
    byte[] out = new byte[mostBytes(row, cell, kind)];
    return ValueParser.ascii(out, 0, print(row, cell, kind, out, 0));
  }

  static String timeText(long micros, int nanos) {
    byte[] out = new byte[FIXED_BYTES];
    return ValueParser.ascii(out, 0, time(micros, nanos, out, 0));
  }

  static int print(Row row, int cell, Kind kind, byte[] out, int at) {
    return switch (kind) {
      case BOOLEAN -> put(Integers.read(row, cell) == 0 ? 'f' : 't', out, at);
      case INT16, INT32, INT64 -> integer(Integers.read(row, cell), out, at);
      case DECIMAL -> decimal(row, cell, out, at);
      case UUID -> Uuids.print(row.bytes(), row.offset(cell), out, at);
      case TIME -> time(row.int64(cell), Times.nanos(row, cell), out, at);
      case DATE -> date(row.int32(cell), out, at);
      case TIMESTAMP -> timestamp(row.int64(cell), Times.nanos(row, cell), "", out, at);
      case INSTANT -> timestamp(row.int64(cell), Times.nanos(row, cell), "+00", out, at);
      default -> throw new IllegalArgumentException(kind + " is not printed here");
    };
  }

  private static int integer(long value, byte[] out, int at) {
    return NumberOutput.outputLong(value, out, at);
  }

  private static int decimal(Row row, int cell, byte[] out, int start) {
    if (!Decimals.isFinite(row, cell)) {
      return put(Double.toString(Decimals.special(row, cell)), out, start);
    }
    int weight = Decimals.weight(row, cell);
    int at = Decimals.isNegative(row, cell) ? put('-', out, start) : start;
    at = integer(weight < 0 ? 0 : digitOrZero(row, cell, 0), out, at);
    for (int index = 1; index <= weight; index++) {
      at = figures(digitOrZero(row, cell, index), 4, out, at);
    }
    int scale = Decimals.displayScale(row, cell);
    if (scale == 0) {
      return at;
    }
    at = put('.', out, at);
    int end = at + scale;
    for (int index = weight + 1; at < end; index++) {
      at = figures(digitOrZero(row, cell, index), 4, out, at);
    }
    return end;
  }

  private static int digitOrZero(Row row, int cell, int index) {
    return index >= 0 && index < Decimals.digits(row, cell) ? Decimals.digit(row, cell, index) : 0;
  }

  private static int date(int days, byte[] out, int at) {
    if (!Times.isDateDay(days)) {
      return infinity(days, out, at);
    }
    LocalDate date = Times.date(days);
    return era(date, out, day(date, out, at));
  }

  private static int timestamp(long micros, int nanos, String zone, byte[] out, int start) {
    if (Times.isInfinite(micros)) {
      return infinity(micros, out, start);
    }
    LocalDate date = Times.date(Math.floorDiv(micros, Times.MICROS_PER_DAY));
    int at = put(' ', out, day(date, out, start));
    at = time(Math.floorMod(micros, Times.MICROS_PER_DAY), nanos, out, at);
    return era(date, out, put(zone, out, at));
  }

  private static int day(LocalDate date, byte[] out, int start) {
    int year = date.getYear() > 0 ? date.getYear() : 1 - date.getYear();
    int at = year < 10_000 ? figures(year, 4, out, start) : integer(year, out, start);
    at = figures(date.getMonthValue(), 2, out, put('-', out, at));
    return figures(date.getDayOfMonth(), 2, out, put('-', out, at));
  }

  private static int era(LocalDate date, byte[] out, int at) {
    return date.getYear() > 0 ? at : put(" BC", out, at);
  }

  private static int infinity(long extreme, byte[] out, int at) {
    return put(extreme > 0 ? "infinity" : "-infinity", out, at);
  }

  private static int time(long micros, int nanos, byte[] out, int start) {
    int at = micros < 0 || nanos < 0 ? put('-', out, start) : start;
    long seconds = Math.abs(micros / Times.MICROS_PER_SECOND);
    long hours = seconds / 3600;
    at = hours < 100 ? figures((int) hours, 2, out, at) : integer(hours, out, at);
    at = figures((int) (seconds / 60 % 60), 2, out, put(':', out, at));
    at = figures((int) (seconds % 60), 2, out, put(':', out, at));
    int fraction = (int) Math.abs(micros % Times.MICROS_PER_SECOND * 1000 + nanos);
    if (fraction > 0) {
      at = figures(fraction, 9, out, put('.', out, at));
      while (out[at - 1] == '0') {
        at--;
      }
    }
    return at;
  }

  /** Exactly so many figures, with zeros in front. */
  private static int figures(int value, int count, byte[] out, int at) {
    int rest = value;
    for (int place = at + count - 1; place >= at; place--, rest /= 10) {
      out[place] = (byte) ('0' + rest % 10);
    }
    return at + count;
  }

  private static int put(char ascii, byte[] out, int at) {
    out[at] = (byte) ascii;
    return at + 1;
  }

  private static int put(String ascii, byte[] out, int at) {
    for (int index = 0; index < ascii.length(); index++) {
      out[at + index] = (byte) ascii.charAt(index);
    }
    return at + ascii.length();
  }
}
