package dev.waybill.connectors.values;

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

  static String text(byte[] bytes, int offset) {
    return new StringBuilder(HexFormat.of().formatHex(bytes, offset, offset + 16))
        .insert(20, '-')
        .insert(16, '-')
        .insert(12, '-')
        .insert(8, '-')
        .toString();
  }
}
