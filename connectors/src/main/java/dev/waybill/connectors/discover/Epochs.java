package dev.waybill.connectors.discover;

/** Guesses what a number counts, to suggest a rule. Only the user can confirm it. */
final class Epochs {
  private static final double FIRST_JULIAN_DAY = 1_721_425;
  private static final double LAST_JULIAN_DAY = 5_373_485;

  private Epochs() {}

  /** The unit under which it falls nearest to our time. */
  static String likelyUnit(String number) {
    double size;
    try {
      size = Math.abs(Double.parseDouble(number));
    } catch (NumberFormatException misfit) {
      return "seconds";
    }
    if (size >= FIRST_JULIAN_DAY && size <= LAST_JULIAN_DAY) {
      return "julian";
    }
    return size < 1e11 ? "seconds" : size < 1e14 ? "millis" : "micros";
  }
}
