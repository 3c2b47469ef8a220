package dev.waybill.options;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** A number of 0 or more, as typed in a flag. */
public final class Amount {
  private static final Pattern NUMBER =
      Pattern.compile("(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");

  private Amount() {}

  public static BigDecimal parse(String flag, String text) {
    if (!NUMBER.matcher(text.strip()).matches()) {
      throw new Refusal(
          flag
              + " needs a number of 0 or more with a decimal point, such as 0.5, and not '"
              + text
              + "'.");
    }
    return new BigDecimal(text.strip());
  }

  public static BigDecimal percent(String flag, String text) {
    return parse(flag, text.strip().replaceFirst("%$", ""));
  }
}
