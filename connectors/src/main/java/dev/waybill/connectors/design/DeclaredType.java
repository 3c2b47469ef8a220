package dev.waybill.connectors.design;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type's declaration taken apart, for an engine's table of types.
 *
 * @param words in lower case, without the first brackets: "timestamp with time zone"
 * @param arguments what those brackets hold, between commas
 */
public record DeclaredType(String text, String words, List<String> arguments) {
  private static final Pattern PARTS = Pattern.compile("(?s)([^(]*)\\(([^)]*)\\)(.*)");

  public static DeclaredType parse(String text) {
    Matcher parts = PARTS.matcher(text);
    return parts.matches()
        ? new DeclaredType(
            text,
            words(parts.group(1) + " " + parts.group(3)),
            Arrays.stream(parts.group(2).split(",", -1)).map(String::strip).toList())
        : new DeclaredType(text, words(text), List.of());
  }

  private static String words(String text) {
    return text.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
  }

  /** The number that an argument begins with. */
  public int number(int position, int otherwise) {
    Matcher number =
        Pattern.compile("-?\\d{1,9}(?!\\d)")
            .matcher(position < arguments.size() ? arguments.get(position) : "");
    return number.lookingAt() ? Integer.parseInt(number.group()) : otherwise;
  }

  /** As a kind with no limit. */
  public ValueType as(Kind kind) {
    return ValueType.of(kind, text);
  }

  /** As a kind whose precision is the first argument, and whose scale is the second. */
  public ValueType sized(Kind kind, int usualPrecision) {
    return ValueType.of(
        kind, number(0, usualPrecision), kind == Kind.DECIMAL ? number(1, 0) : 0, text);
  }
}
