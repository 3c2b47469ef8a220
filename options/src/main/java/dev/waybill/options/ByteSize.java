package dev.waybill.options;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them. Units are powers of 1024, as in PostgreSQL. */
public final class ByteSize {
  private static final String UNITS = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,12}(?:\\.\\d+)?) *(?:([KMG])I?)?B?", Pattern.CASE_INSENSITIVE);

  private ByteSize() {}

  public static long parse(String text) {
    Matcher size = SIZE.matcher(text.strip());
    if (!size.matches()) {
      throw new Refusal("'" + text + "' is not a size. Write it like 16MB or 512kB.");
    }
    String unit = size.group(2);
    int power = unit == null ? 0 : UNITS.indexOf(unit.toUpperCase(Locale.ROOT)) + 1;
    return (long) (new BigDecimal(size.group(1)).doubleValue() * (1L << (10 * power)));
  }

  public static String format(long bytes) {
    int power = Math.min(UNITS.length(), (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10);
    if (power == 0) {
      return bytes + " B";
    }
    double scaled = (double) bytes / (1L << (10 * power));
    return String.format(Locale.ROOT, "%.1f %cB", scaled, UNITS.charAt(power - 1));
  }
}
