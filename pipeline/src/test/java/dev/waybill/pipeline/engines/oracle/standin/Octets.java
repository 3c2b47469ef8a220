package dev.waybill.pipeline.engines.oracle.standin;

import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oracle.sql.TIMESTAMP;

/** A value that Oracle compares by its bytes: a RAW, a time, an interval or a ROWID. */
record Octets(String hex) implements Comparable<Octets> {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  private static final Pattern DAY = Pattern.compile("(-?\\d{1,4})-(\\d\\d)-(\\d\\d)");

  static Octets of(byte[] bytes) {
    return new Octets(HexFormat.of().formatHex(bytes));
  }

  byte[] bytes() {
    return HexFormat.of().parseHex(hex);
  }

  @Override
  public int compareTo(Octets other) {
    return hex.compareTo(other.hex);
  }

  /** Every time is kept in 11 bytes, and in UTC if it has a zone. */
  static Octets time(byte[] bytes) {
    return of(Arrays.copyOf(bytes, 11));
  }

  static Octets time(LocalDateTime time) {
    return time(TIMESTAMP.toBytes(time));
  }

  LocalDateTime time() {
    try {
      return TIMESTAMP.toLocalDateTime(bytes());
    } catch (SQLException e) {
      throw new Ora(1877, e.getMessage());
    }
  }

  /** By its fields, since it may be BC or Julian. */
  static Octets date(String literal) {
    Matcher day = DAY.matcher(literal);
    Ora.unless(day.matches(), 1861, "literal does not match format string");
    int year = Integer.parseInt(day.group(1));
    return time(
        new byte[] {
          (byte) (100 + year / 100),
          (byte) (100 + year % 100),
          Byte.parseByte(day.group(2)),
          Byte.parseByte(day.group(3)),
          1,
          1,
          1
        });
  }

  static Octets rowId(long object, long address, int slot) {
    return new Octets("%08x%08x%04x".formatted(object, address, slot));
  }

  static Octets rowId(String text) {
    Ora.unless(text.matches("[A-Za-z0-9+/]{18}"), 1410, "invalid ROWID");
    long file = number(text.substring(6, 9));
    long block = number(text.substring(9, 15));
    Ora.unless(file < 1024 && block < 1 << 22, 1410, "invalid ROWID");
    return rowId(
        number(text.substring(0, 6)), file << 22 | block, (int) number(text.substring(15)));
  }

  String rowIdText() {
    long address = Long.parseLong(hex, 8, 16, 16);
    return digits(Long.parseLong(hex, 0, 8, 16), 6)
        + digits(address >> 22, 3)
        + digits(address % (1 << 22), 6)
        + digits(Long.parseLong(hex, 16, 20, 16), 3);
  }

  private static long number(String digits) {
    return digits.isEmpty()
        ? 0
        : 64 * number(digits.substring(0, digits.length() - 1))
            + DIGITS.indexOf(digits.charAt(digits.length() - 1));
  }

  private static String digits(long number, int count) {
    return count == 0 ? "" : digits(number / 64, count - 1) + DIGITS.charAt((int) (number % 64));
  }
}
