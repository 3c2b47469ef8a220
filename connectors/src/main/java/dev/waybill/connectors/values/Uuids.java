package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.RowBuffer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** UUIDs in text: 32 hex digits of either case, with the usual hyphens and braces or without. */
public final class Uuids {
  private static final String DIGITS = "\\p{XDigit}{8}(?:-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}";
  private static final Pattern SPELLING = Pattern.compile(DIGITS + "|\\{" + DIGITS + "}");
  private static final Pattern PUNCTUATION = Pattern.compile("[-{}]");

  private Uuids() {}

  public static Optional<byte[]> parse(String text) {
    return SPELLING.matcher(text).matches()
        ? Optional.of(HexFormat.of().parseHex(PUNCTUATION.matcher(text).replaceAll("")))
        : Optional.empty();
  }

  /** Appends a UUID that has all four hyphens and no braces, allocating nothing. */
  static boolean appendUsual(byte[] text, int from, int to, RowBuffer out) {
    if (to - from != 36) {
      return false;
    }
    long high = 0;
    long low = 0;
    for (int at = 0; at < 36; at++) {
      byte character = text[from + at];
      if (at == 8 || at == 13 || at == 18 || at == 23) {
        if (character != '-') {
          return false;
        }
      } else if (HexFormat.isHexDigit(character)) {
        high = high << 4 | low >>> 60;
        low = low << 4 | HexFormat.fromHexDigit(character);
      } else {
        return false;
      }
    }
    out.beginCell(16).putLong(high).putLong(low);
    return true;
  }

  static String text(byte[] bytes, int offset) {
    return new StringBuilder(HexFormat.of().formatHex(bytes, offset, offset + 16))
        .insert(20, '-')
        .insert(16, '-')
        .insert(12, '-')
        .insert(8, '-')
        .toString();
  }
}
