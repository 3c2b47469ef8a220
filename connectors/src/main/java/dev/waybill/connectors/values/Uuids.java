package dev.waybill.connectors.values;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.connectors.rows.RowBuffer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** UUIDs in text: 32 hex digits of either case, with the usual hyphens and braces or without. */
public final class Uuids {
  private static final String DIGITS = "\\p{XDigit}{8}(?:-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}";
  private static final Pattern SPELLING = Pattern.compile(DIGITS + "|\\{" + DIGITS + "}");
  private static final Pattern PUNCTUATION = Pattern.compile("[-{}]");

  private static final int TEXT_BYTES = 36;
  private static final int[] HYPHENS = {8, 13, 18, 23};

  /** Where each byte's two digits are in the usual spelling. */
  private static final int[] PAIRS = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};

  private static final byte[] FIGURES = "0123456789abcdef".getBytes(US_ASCII);

  /** What each byte is worth as a hex digit, or -1. */
  private static final int[] VALUES =
      IntStream.range(0, 256).map(character -> Character.digit(character, 16)).toArray();

  private Uuids() {}

  public static Optional<byte[]> parse(String text) {
    return SPELLING.matcher(text).matches()
        ? Optional.of(HexFormat.of().parseHex(PUNCTUATION.matcher(text).replaceAll("")))
        : Optional.empty();
  }

  /** Appends a UUID that has all four hyphens and no braces, allocating nothing. */
  static boolean appendUsual(byte[] text, int from, int to, RowBuffer out) {
    if (to - from != TEXT_BYTES) {
      return false;
    }
    for (int hyphen : HYPHENS) {
      if (text[from + hyphen] != '-') {
        return false;
      }
    }
    int at = out.openCell(PAIRS.length);
    byte[] cell = out.array();
    int all = 0;
    for (int pair : PAIRS) {
      int value = VALUES[text[from + pair] & 0xFF] << 4 | VALUES[text[from + pair + 1] & 0xFF];
      all |= value;
      cell[at++] = (byte) value;
    }
    if (all >= 0) {
      out.closeCell(at);
    }
    return all >= 0;
  }

  /** Prints 16 bytes as {@link Printer} does its values. */
  static int print(byte[] bytes, int offset, byte[] out, int at) {
    for (int hyphen : HYPHENS) {
      out[at + hyphen] = '-';
    }
    for (int index = 0; index < PAIRS.length; index++) {
      out[at + PAIRS[index]] = FIGURES[bytes[offset + index] >> 4 & 0xF];
      out[at + PAIRS[index] + 1] = FIGURES[bytes[offset + index] & 0xF];
    }
    return at + TEXT_BYTES;
  }
}
