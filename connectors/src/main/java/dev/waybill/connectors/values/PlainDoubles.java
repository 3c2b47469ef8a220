package dev.waybill.connectors.values;

import java.util.stream.DoubleStream;

/** The quick way from digits and a point to a double, which prints nothing to check itself. */
final class PlainDoubles {
  /** The powers of ten that a double holds exactly. */
  private static final double[] TENS = DoubleStream.iterate(1, ten -> ten * 10).limit(23).toArray();

  private static final long MOST_UNITS = 100_000_000_000_000_000L;
  private static final long EXACT_UNITS = 1L << 53;

  /** Short of a half by far more than the error of {@link #excess}. */
  private static final double UNDER_HALF = 0.499;

  private PlainDoubles() {}

  /**
   * The nearest double, if that rounds back to these very digits. NaN where it does not, where it
   * is too close to tell, and for any other spelling.
   */
  static double parse(byte[] text, int from, int to) {
    long units = 0;
    int point = to;
    for (int at = from; at < to; at++) {
      if (NumberParser.isDigit(text[at]) && units < MOST_UNITS) {
        units = units * 10 + (text[at] - '0');
      } else if (text[at] == '.' && point == to) {
        point = at;
      } else {
        return Double.NaN;
      }
    }
    int places = Math.max(to - point - 1, 0);
    if (point == from || places >= TENS.length) {
      return Double.NaN;
    }
    // A quotient of two exact doubles is rounded correctly. With more units than that, doubles lie
    // a unit or more apart, so the check below passes only the nearest.
    double value = (double) units / TENS[places];
    if (units > EXACT_UNITS) {
      value += excess(units, value, TENS[places]) / TENS[places];
    }
    return Math.abs(excess(units, value, TENS[places])) < UNDER_HALF ? value : Double.NaN;
  }

  /** Units less value times scale, with what that product loses to rounding. */
  private static double excess(long units, double value, double scale) {
    double product = value * scale;
    long whole = (long) product;
    return (double) (units - whole) - (product - (double) whole) - Math.fma(value, scale, -product);
  }
}
