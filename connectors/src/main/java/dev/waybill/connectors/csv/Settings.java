package dev.waybill.connectors.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.options.Address;
import dev.waybill.options.ByteSize;
import dev.waybill.options.Refusal;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an address says about one table's file. Whatever is null is found out from the file.
 *
 * @param header the line of the columns' names
 * @param numbers how numbers are spelled
 * @param firstYear the first of the hundred years that two digits can mean
 * @param nullText what stands for NULL; where it is empty, so does a quoted empty field
 * @param trims whether spaces around a field are no part of it
 * @param longest the bytes of the longest record
 */
record Settings(
    @Nullable Byte separator,
    @Nullable Charset encoding,
    @Nullable Integer header,
    @Nullable Spelling numbers,
    @Nullable Spelling dates,
    @Nullable Integer firstYear,
    @Nullable String nullText,
    @Nullable BlankRows blank,
    @Nullable Boolean trims,
    int longest,
    boolean infersTypes,
    boolean compresses) {
  static final int LONGEST_POSSIBLE = 1 << 30;

  /** In the order in which they are tried. */
  static final List<String> SEPARATOR_NAMES = List.of("comma", "semicolon", "tab", "bar");

  static final String SEPARATORS = ",;\t|";

  private static final List<String> NAMES =
      List.of(
          "separator",
          "encoding",
          "header",
          "decimal",
          "dates",
          "years",
          "null",
          "blank",
          "spaces",
          "longest",
          "types",
          "compress");

  /** What a row without any value is. */
  enum BlankRows {
    SKIP,
    NULL
  }

  /**
   * Refuses settings that are unknown or malformed, and returns the tables that any of them name.
   */
  static Set<String> check(Address address) {
    Set<String> tables = new TreeSet<>();
    for (String key :
        Stream.concat(address.settings().keySet().stream(), address.secrets().keySet().stream())
            .toList()) {
      int dot = key.lastIndexOf('.');
      if (!NAMES.contains(key.substring(dot + 1))) {
        throw new Refusal(
            "A csv: address has no setting '%s'. It has %s."
                .formatted(key, String.join(", ", NAMES)));
      }
      String table = key.substring(0, Math.max(dot, 0));
      Settings settings = of(address, table);
      if (settings.firstYear != null && settings.dates == null) {
        throw new Refusal("Years of two digits can pass for days. Add dates=dmy or dates=mdy too.");
      }
      tables.add(table);
    }
    tables.remove("");
    return tables;
  }

  /** A setting that is written TABLE.setting goes before the folder's. */
  static Settings of(Address address, String table) {
    Given given = new Given(address.settings(), table);
    Integer longest = given.read("longest", "a size up to 1GB", Settings::size);
    return new Settings(
        given.read("separator", "comma, semicolon, tab, bar or one sign", Settings::separator),
        given.read("encoding", "a character set, such as windows-1252", Charset::forName),
        given.read("header", "a line's number, from 1", text -> number(text, 1, 1_000_000)),
        given.choice("decimal", Map.of("point", Spelling.POINT, "comma", Spelling.COMMA)),
        given.choice("dates", Map.of("dmy", Spelling.DAY_FIRST, "mdy", Spelling.MONTH_FIRST)),
        given.read("years", "a year, such as 1950", text -> number(text, 1000, 9900)),
        given.read("null", "any text", text -> text),
        given.choice("blank", Map.of("skip", BlankRows.SKIP, "null", BlankRows.NULL)),
        given.choice("spaces", Map.of("trim", true, "keep", false)),
        requireNonNullElse(longest, 32 << 20),
        requireNonNullElse(given.choice("types", Map.of("infer", true, "text", false)), true),
        requireNonNullElse(given.choice("compress", Map.of("gzip", true, "none", false)), false));
  }

  /** The spelling that the user gave for values of this kind. */
  Optional<Spelling> spelling(Kind kind) {
    return Optional.ofNullable(kind.isNumber() ? numbers : kind.isTime() ? dates : null);
  }

  /** Whether a file as Waybill writes it would be read back as it is. */
  boolean suitWriting() {
    return (separator == null || separator == ',')
        && (encoding == null || encoding.equals(UTF_8))
        && (header == null || header == 1)
        && blank != BlankRows.SKIP
        && !Boolean.TRUE.equals(trims)
        && Stream.of(numbers, dates, nullText).allMatch(Objects::isNull);
  }

  private static @Nullable Byte separator(String text) {
    int named = SEPARATOR_NAMES.indexOf(text.toLowerCase(Locale.ROOT));
    if (named >= 0) {
      return (byte) SEPARATORS.charAt(named);
    }
    return text.matches("[\\x01-\\x7f&&[^\"\\r\\n\\p{Alnum}]]") ? (byte) text.charAt(0) : null;
  }

  private static @Nullable Integer size(String text) {
    long bytes = ByteSize.parse(text);
    return bytes > 0 && bytes <= LONGEST_POSSIBLE ? (int) bytes : null;
  }

  private static @Nullable Integer number(String text, int least, int most) {
    int number = Integer.parseInt(text);
    return number >= least && number <= most ? number : null;
  }

  private record Given(Map<String, String> all, String table) {
    <T> @Nullable T choice(String name, Map<String, T> choices) {
      return read(
          name,
          String.join(" or ", new TreeSet<>(choices.keySet())),
          text -> choices.get(text.toLowerCase(Locale.ROOT)));
    }

    <T> @Nullable T read(String name, String wanted, Function<String, @Nullable T> parser) {
      String text = all.getOrDefault(table + "." + name, all.get(name));
      if (text == null) {
        return null;
      }
      T value;
      try {
        value = parser.apply(text);
      } catch (IllegalArgumentException malformed) {
        value = null;
      }
      if (value == null) {
        throw new Refusal("The setting %s takes %s, not '%s'.".formatted(name, wanted, text));
      }
      return value;
    }
  }
}
