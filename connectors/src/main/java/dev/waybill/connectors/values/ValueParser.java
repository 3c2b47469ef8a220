package dev.waybill.connectors.values;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.RowBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Turns text into cells: what {@link ValueText} prints, and the ISO spellings that engines print.
 * It takes only what the kind holds exactly, and trims nothing.
 */
public final class ValueParser {
  private static final Map<String, Boolean> BOOLEANS =
      Map.of(
          "t", true, "true", true, "1", true, "y", true, "yes", true, "f", false, "false", false,
          "0", false, "n", false, "no", false);

  private ValueParser() {}

  public static boolean append(String text, Kind kind, RowBuffer out) {
    byte[] bytes = text.getBytes(UTF_8);
    return append(bytes, 0, bytes.length, kind, out);
  }

  /**
   * Appends a cell for this UTF-8. Returns false, with nothing appended, if it is no such value.
   */
  public static boolean append(byte[] text, int from, int to, Kind kind, RowBuffer out) {
    return switch (kind) {
      case INT16, INT32, INT64 -> NumberParser.integer(text, from, to, kind, out);
      case DECIMAL -> NumberParser.decimal(text, from, to, out);
      case FLOAT32, FLOAT64 -> NumberParser.floating(text, from, to, kind, out);
      case DATE, TIME, TIMESTAMP, INSTANT -> TimeParser.append(text, from, to, kind, out);
      case TEXT, PADDED_TEXT, JSON, JSONB, NATIVE_TEXT -> text(text, from, to, kind, out);
      case BOOLEAN -> truth(text, from, to, out);
      case UUID ->
          Uuids.appendUsual(text, from, to, out)
              || add(Uuids.parse(ascii(text, from, to)), out::addCell);
      case BYTES -> add(hex(ascii(text, from, to)), out::addCell);
      case INTERVAL -> add(Interval.parse(ascii(text, from, to)), value -> value.append(out));
      case NATIVE, UNMAPPED -> false;
    };
  }

  private static boolean truth(byte[] text, int from, int to, RowBuffer out) {
    int sign = to - from == 1 ? text[from] : 0;
    if (sign == 't' || sign == 'f' || sign == '1' || sign == '0') {
      Cells.addBoolean(sign == 't' || sign == '1', out);
      return true;
    }
    return add(
        Optional.ofNullable(BOOLEANS.get(ascii(text, from, to).toLowerCase(Locale.ROOT))),
        value -> Cells.addBoolean(value, out));
  }

  private static boolean text(byte[] text, int from, int to, Kind kind, RowBuffer out) {
    if (!Texts.isUtf8(text, from, to)) {
      return false;
    }
    Texts.append(text, from, to, kind, out);
    return true;
  }

  private static Optional<byte[]> hex(String text) {
    return text.startsWith("\\x")
            && text.length() % 2 == 0
            && text.chars().skip(2).allMatch(HexFormat::isHexDigit)
        ? Optional.of(HexFormat.of().parseHex(text, 2, text.length()))
        : Optional.empty();
  }

  private static <T> boolean add(Optional<T> value, Consumer<T> appender) {
    value.ifPresent(appender);
    return value.isPresent();
  }

  static String ascii(byte[] text, int from, int to) {
    return new String(text, from, to - from, US_ASCII);
  }
}
