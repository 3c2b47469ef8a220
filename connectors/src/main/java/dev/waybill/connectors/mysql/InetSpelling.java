package dev.waybill.connectors.mysql;

import java.util.Comparator;
import java.util.regex.Pattern;

/** How MariaDB prints the values of its types inet4 and inet6. */
final class InetSpelling {
  private static final String OCTET = "(0|[1-9]\\d{0,2})";
  private static final Pattern DOTTED =
      Pattern.compile("(::(ffff:)?)?" + OCTET + "(\\." + OCTET + "){3}");
  private static final Pattern PRINTED_DOTTED = Pattern.compile("::(ffff:)?\\w+:\\w+");
  private static final Pattern GROUPS = Pattern.compile("(:(0|[1-9a-f][0-9a-f]{0,3})){8}:");
  private static final Pattern ZEROS = Pattern.compile("(:0)+:");

  private InetSpelling() {}

  /** Lower case, no leading zeros, and {@code ::} for the first of the longest runs of zeros. */
  static boolean isUsual(String address) {
    if (address.contains(".")) {
      return DOTTED.matcher(address).matches() && !address.startsWith("::0.0.");
    }
    long given = Pattern.compile("\\w+").matcher(address).results().count();
    String zeros = ":0".repeat((int) Math.max(0, 8 - given)) + ":";
    String whole = (":" + address.replace("::", zeros) + ":").replace("::", ":");
    return GROUPS.matcher(whole).matches()
        && !PRINTED_DOTTED.matcher(address).matches()
        && shortened(whole).equals(address);
  }

  /** From eight groups with a colon at either end. */
  private static String shortened(String whole) {
    return ZEROS
        .matcher(whole)
        .results()
        .max(Comparator.comparingInt(run -> run.group().length()))
        .map(run -> whole.substring(0, run.start()) + "::" + whole.substring(run.end()))
        .orElse(whole)
        .replaceAll("^:(?!:)|(?<!:):$", "");
  }
}
