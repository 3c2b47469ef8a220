package dev.waybill.connectors.oracle;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Decimals;
import java.math.BigDecimal;
import java.util.HexFormat;

/**
 * Decodes a NUMBER: a byte of sign and exponent, then up to 20 digits of base 100. A negative one
 * has them all complemented, and ends in 102 unless it is full.
 */
final class NumberBytes {
  private static final int TERMINATOR = 102;

  private NumberBytes() {}

  /**
   * Adds a cell of the type, or a misfit for an infinity, a corrupt value or one that is too wide.
   */
  static void append(byte[] bytes, ValueType type, RowBuffer out) {
    if (bytes.length == 1 && bytes[0] == (byte) 0x80) {
      if (type.kind() == Kind.DECIMAL) {
        begin(0, 0, 0, type.scale(), out);
      } else {
        Cells.addInteger(0, type.kind(), out);
      }
      return;
    }
    boolean negative = bytes[0] >= 0;
    int count = bytes.length - (negative && bytes[bytes.length - 1] == TERMINATOR ? 2 : 1);
    int exponent = negative ? 62 - bytes[0] : (bytes[0] & 0xFF) - 193;
    if (!isSound(bytes, count)) {
      out.addMisfit(Misfit.OTHER_TYPE, unsound(bytes));
    } else if (type.kind() == Kind.DECIMAL
        ? !appendDecimal(bytes, count, exponent, type, out)
        : !appendInteger(bytes, count, exponent, type.kind(), out)) {
      out.addMisfit(Misfit.OTHER_TYPE, text(bytes, count, exponent));
    }
  }

  /** The digit at an index, which is 0 outside those that are stored. */
  private static int digit(byte[] bytes, int count, int index) {
    if (index < 0 || index >= count) {
      return 0;
    }
    return bytes[0] >= 0 ? 101 - bytes[index + 1] : bytes[index + 1] - 1;
  }

  private static boolean isSound(byte[] bytes, int count) {
    for (int index = 0; index < count; index++) {
      int digit = digit(bytes, count, index);
      if (digit < 0 || digit > 99) {
        return false;
      }
    }
    return digit(bytes, count, 0) != 0 && digit(bytes, count, count - 1) != 0;
  }

  private static boolean appendInteger(
      byte[] bytes, int count, int exponent, Kind kind, RowBuffer out) {
    if (exponent > 8 || count > exponent + 1) {
      return false;
    }
    long value = 0;
    for (int index = 0; index <= exponent; index++) {
      value = value * 100 + digit(bytes, count, index);
    }
    Cells.addInteger(bytes[0] >= 0 ? -value : value, kind, out);
    return true;
  }

  /** Two digits of base 100 make one of the cell's. */
  private static boolean appendDecimal(
      byte[] bytes, int count, int exponent, ValueType type, RowBuffer out) {
    int last = exponent - count + 1;
    int whole = 2 * exponent + (digit(bytes, count, 0) < 10 ? 1 : 2);
    int fraction = -2 * last - (digit(bytes, count, count - 1) % 10 == 0 ? 1 : 0);
    if (type.isLimited() && (fraction > type.scale() || whole > type.precision() - type.scale())) {
      return false;
    }
    int weight = exponent >> 1;
    RowBuffer.Cell cell =
        begin(
            weight - (last >> 1) + 1,
            weight,
            bytes[0] >= 0 ? Decimals.NEGATIVE : 0,
            type.isLimited() ? type.scale() : fraction,
            out);
    for (int index = exponent - 2 * weight - 1; index < count; index += 2) {
      cell.putShort((short) (100 * digit(bytes, count, index) + digit(bytes, count, index + 1)));
    }
    return true;
  }

  private static RowBuffer.Cell begin(int digits, int weight, int sign, int scale, RowBuffer out) {
    return Decimals.begin(digits, weight, sign, Math.max(scale, 0), out);
  }

  private static String text(byte[] bytes, int count, int exponent) {
    BigDecimal value = BigDecimal.ZERO;
    for (int index = 0; index < count; index++) {
      value = value.add(BigDecimal.valueOf(digit(bytes, count, index), 2 * (index - exponent)));
    }
    return (bytes[0] >= 0 ? value.negate() : value).stripTrailingZeros().toPlainString();
  }

  private static String unsound(byte[] bytes) {
    String hex = HexFormat.of().formatHex(bytes);
    return switch (hex) {
      case "ff65" -> "Infinity";
      case "00" -> "-Infinity";
      default -> "\\x" + hex;
    };
  }
}
