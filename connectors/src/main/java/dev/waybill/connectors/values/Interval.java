package dev.waybill.connectors.values;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A span of time in three parts that do not convert into each other.
 *
 * @param nanos below the microsecond, with the sign of {@code micros}
 */
public record Interval(int months, int days, long micros, int nanos) {
  private static final int BYTES = 16;
  private static final Pattern TEXT =
      Pattern.compile(
          "(?:([-+]?\\d{1,9}) years? ?)?(?:([-+]?\\d{1,9}) mons? ?)?(?:([-+]?\\d{1,10}) days? ?)?"
              + "(?:([-+]?)(\\d{1,10}):([0-5]\\d):([0-5]\\d)(?:\\.(\\d{1,9}))?)?");

  /** The value of an interval's cell, or of a time's. */
  public static Interval read(Row row, int cell) {
    int nanos = Times.nanos(row, cell);
    if (row.length(cell) < BYTES) {
      return new Interval(0, 0, row.int64(cell), nanos);
    }
    ByteBuffer bytes = ByteBuffer.wrap(row.bytes());
    return new Interval(
        bytes.getInt(row.offset(cell) + 12),
        bytes.getInt(row.offset(cell) + 8),
        row.int64(cell),
        nanos);
  }

  /** Reads what {@link #toString} writes. */
  static Optional<Interval> parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (text.isEmpty() || !parts.matches()) {
      return Optional.empty();
    }
    long months = 12 * number(parts, 1) + number(parts, 2);
    long seconds = 3600 * number(parts, 5) + 60 * number(parts, 6) + number(parts, 7);
    int fraction =
        Integer.parseInt((requireNonNullElse(parts.group(8), "") + "000000000").substring(0, 9));
    int sign = "-".equals(parts.group(4)) ? -1 : 1;
    long days = number(parts, 3);
    return months != (int) months || days != (int) days || seconds >= Long.MAX_VALUE / 1_000_000
        ? Optional.empty()
        : Optional.of(
            new Interval(
                (int) months,
                (int) days,
                sign * (seconds * 1_000_000 + fraction / 1000),
                sign * (fraction % 1000)));
  }

  private static long number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
  }

  public void append(RowBuffer out) {
    RowBuffer.Cell cell =
        out.beginCell(nanos == 0 ? BYTES : BYTES + Short.BYTES)
            .putLong(micros)
            .putInt(days)
            .putInt(months);
    if (nanos != 0) {
      cell.putShort((short) nanos);
    }
  }

  /** As PostgreSQL prints it: a part after a negative one has its sign. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    int[] counts = {months / 12, months % 12, days};
    String[] units = {" year", " mon", " day"};
    String plus = "";
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] != 0) {
        text.add((counts[i] > 0 ? plus : "") + counts[i] + units[i] + (counts[i] == 1 ? "" : "s"));
        plus = counts[i] < 0 ? "+" : "";
      }
    }
    if (micros != 0 || nanos != 0 || text.length() == 0) {
      text.add((micros < 0 || nanos < 0 ? "" : plus) + Printer.timeText(micros, nanos));
    }
    return text.toString();
  }
}
