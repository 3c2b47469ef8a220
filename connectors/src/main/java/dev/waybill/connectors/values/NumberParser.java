package dev.waybill.connectors.values;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/** Numbers from their text. The usual spellings allocate nothing. */
final class NumberParser {
  private static final int SAFE_DIGITS = 18;
  private static final int MOST_WHOLE_DIGITS = 131_072;
  private static final int MOST_SCALE = 16_383;
  private static final int[] TENS = {1, 10, 100, 1000};
  private static final Pattern SCIENTIFIC =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,6})?");
  private static final Pattern SPECIAL = Pattern.compile("(?i)nan|[-+]?inf(inity)?");

  private NumberParser() {}

  static boolean integer(byte[] text, int from, int to, Kind kind, RowBuffer out) {
    int start = afterSign(text, from, to);
    long value = 0;
    int at = start;
    for (; at < to && at - start < SAFE_DIGITS && isDigit(text[at]); at++) {
      value = value * 10 + (text[at] - '0');
    }
    if (at == to && at > start) {
      return Integers.append(text[from] == '-' ? -value : value, kind, out);
    }
    RowBuffer decimal = new RowBuffer(32);
    decimal.beginRow(1);
    if (!decimal(text, from, to, decimal)) {
      return false;
    }
    Row row = Row.of(decimal.array());
    return Decimals.isLong(row, 0) && Integers.append(Decimals.toLong(row, 0), kind, out);
  }

  static boolean decimal(byte[] text, int from, int to, RowBuffer out) {
    int start = afterSign(text, from, to);
    int point = afterDigits(text, start, to);
    int end = point < to && text[point] == '.' ? afterDigits(text, point + 1, to) : point;
    int scale = Math.max(end - point - 1, 0);
    if (end < to) {
      return unusualDecimal(ValueParser.ascii(text, from, to), out);
    }
    if (point - start + scale == 0 || point - start > MOST_WHOLE_DIGITS || scale > MOST_SCALE) {
      return false;
    }
    int first = start;
    int last = end - 1;
    while (first < end && (text[first] == '0' || first == point)) {
      first++;
    }
    if (first == end) {
      Decimals.begin(0, 0, 0, scale, out);
      return true;
    }
    while (text[last] == '0' || last == point) {
      last--;
    }
    int weight = power(first, point) >> 2;
    int digits = weight - (power(last, point) >> 2) + 1;
    RowBuffer.Cell cell =
        Decimals.begin(digits, weight, text[from] == '-' ? Decimals.NEGATIVE : 0, scale, out);
    int digit = 0;
    for (int at = first; at <= last; at++) {
      if (at != point) {
        int place = power(at, point) & 3;
        digit += (text[at] - '0') * TENS[place];
        if (place == 0 || at == last) {
          cell.putShort((short) digit);
          digit = 0;
        }
      }
    }
    return true;
  }

  /** The power of ten that the figure at this position counts. */
  private static int power(int at, int point) {
    return at < point ? point - at - 1 : point - at;
  }

  private static boolean unusualDecimal(String text, RowBuffer out) {
    if (SPECIAL.matcher(text).matches()) {
      Decimals.appendSpecial(special(text), out);
      return true;
    }
    return text.length() <= MOST_WHOLE_DIGITS
        && SCIENTIFIC.matcher(text).matches()
        && ValueParser.append(new BigDecimal(text).toPlainString(), Kind.DECIMAL, out);
  }

  /** Takes any text that the nearest float could be printed as, to that many digits. */
  static boolean floating(byte[] text, int from, int to, Kind kind, RowBuffer out) {
    int start = afterSign(text, from, to);
    double plain = kind == Kind.FLOAT64 ? PlainDoubles.parse(text, start, to) : Double.NaN;
    if (!Double.isNaN(plain)) {
      return Floats.append(text[from] == '-' ? -plain : plain, kind, out);
    }
    String written = ValueParser.ascii(text, from, to);
    int point = afterDigits(text, start, to);
    if (point > start
        && (point == to || (text[point] == '.' && afterDigits(text, point + 1, to) == to))) {
      double value =
          kind == Kind.FLOAT32
              ? NumberInput.parseFloat(written, true)
              : NumberInput.parseDouble(written, true);
      if (isShort(written, kind) || written.equals(Floats.plainText(value, kind))) {
        return Floats.append(value, kind, out);
      }
    }
    return unusualFloat(written, kind, out);
  }

  /** So few digits always come back from a float. */
  private static boolean isShort(String digits, Kind kind) {
    return digits.length() <= (kind == Kind.FLOAT32 ? 6 : 15);
  }

  private static boolean unusualFloat(String text, Kind kind, RowBuffer out) {
    if (text.length() > MOST_SCALE || !SCIENTIFIC.matcher(text).matches()) {
      return SPECIAL.matcher(text).matches() && Floats.append(special(text), kind, out);
    }
    boolean single = kind == Kind.FLOAT32;
    double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
    if (isShort(text, kind) && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
      return Floats.append(value, kind, out);
    }
    BigDecimal typed = new BigDecimal(text).stripTrailingZeros();
    return Double.isFinite(value)
        && (Floats.shortest(value, kind).compareTo(typed) == 0
            || new BigDecimal(value)
                    .round(new MathContext(typed.precision(), RoundingMode.HALF_EVEN))
                    .compareTo(typed)
                == 0)
        && Floats.append(value, kind, out);
  }

  private static double special(String text) {
    if (text.equalsIgnoreCase("nan")) {
      return Double.NaN;
    }
    return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }

  private static int afterSign(byte[] text, int from, int to) {
    return from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
  }

  static int afterDigits(byte[] text, int from, int to) {
    int at = from;
    while (at < to && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
