package dev.waybill.pipeline.engines.sqlserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.pipeline.engines.tsql.Fault;
import dev.waybill.pipeline.engines.tsql.RawText;
import dev.waybill.pipeline.engines.tsql.StoredValues;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** What SQL Server makes of the values that it stores or converts. */
final class SqlServerValues {
  static final String COLLATION = "SQL_Latin1_General_CP1_CI_AS";
  static final Map<String, Integer> CODE_PAGES =
      Map.of(
          COLLATION,
          1252,
          "Latin1_General_100_BIN2",
          1252,
          "Cyrillic_General_CS_AS",
          1251,
          "Latin1_General_100_CI_AS_SC_UTF8",
          65001);

  private SqlServerValues() {}

  static String family(DeclaredType type) {
    return type.words().replaceFirst(" collate .*", "");
  }

  static boolean isText(DeclaredType type) {
    return family(type).matches("n?(char|varchar|text)");
  }

  static String collation(DeclaredType type) {
    String collation =
        type.text().contains(" collate ") ? type.text().replaceFirst(".* collate ", "") : COLLATION;
    Fault.SYNTAX.unless(CODE_PAGES.containsKey(collation), "Invalid collation " + collation);
    return collation;
  }

  static String storage(DeclaredType type) {
    Fault.SYNTAX.unless(
        type.number(0, 1) <= (family(type).matches("n.*char") ? 4000 : 8000),
        "The size of " + type.text() + " exceeds the maximum");
    if (isText(type)) {
      return collation(type).contains("_CI") ? "varchar_ignorecase" : "varchar";
    }
    return switch (family(type)) {
      case "datetime2", "datetimeoffset", "uniqueidentifier", "xml", "hierarchyid", "sql_variant" ->
          "varchar";
      case "geography", "rowversion" -> "varbinary";
      default -> StoredValues.storage(type);
    };
  }

  static Object store(DeclaredType type, Object value) {
    int most = type.number(0, Integer.MAX_VALUE);
    if (value instanceof byte[] bytes) {
      Fault.TRUNCATION.unless(bytes.length <= most, "String or binary data would be truncated.");
      return family(type).equals("binary") ? Arrays.copyOf(bytes, most) : bytes;
    }
    if (!(value instanceof String given)) {
      return StoredValues.number(type, value);
    }
    if (!isText(type)) {
      return family(type).matches(".*(date|time).*")
          ? time(type, given)
          : family(type).equals("uniqueidentifier") ? given.toUpperCase(Locale.ROOT) : given;
    }
    String text = inCodePage(type, given);
    int length = family(type).startsWith("n") ? text.length() : text.getBytes(charset(type)).length;
    Fault.TRUNCATION.unless(length <= most, "String or binary data would be truncated.");
    return family(type).matches("n?char") ? text + " ".repeat(most - length) : text;
  }

  private static Charset charset(DeclaredType type) {
    int page = CODE_PAGES.get(collation(type));
    return page == 65001 ? UTF_8 : Charset.forName("windows-" + page);
  }

  private static String inCodePage(DeclaredType type, String text) {
    return family(type).startsWith("n") || RawText.isGarbled(text)
        ? text
        : new String(text.getBytes(charset(type)), charset(type));
  }

  /** Without its T, a datetime's text would be read by the session's language. */
  static String convert(DeclaredType type, String value, String style) {
    Fault.SYNTAX.unless(
        style.isEmpty() || style.equals(isText(type) ? "121" : "1"), "Unknown style " + style);
    if (isText(type)) {
      // Without a collation of its own, the result keeps its operand's.
      String text =
          family(type).startsWith("n")
              ? RawText.decoded(value)
              : type.text().contains(" collate ") ? inCodePage(type, value) : value;
      return text.substring(
          0,
          Math.min(
              value.length(), type.number(0, type.arguments().isEmpty() ? 30 : Integer.MAX_VALUE)));
    }
    Fault.CONVERSION.unless(
        !family(type).endsWith("datetime") || value.matches(".{10}T.{8}(\\.\\d{1,3})?"),
        "Conversion failed for " + value);
    return (String) store(type, value);
  }

  private static String time(DeclaredType type, String text) {
    String local = text.replaceFirst(" ?[-+]\\d\\d:\\d\\d$", "");
    LocalDateTime time = StoredValues.parse(local);
    LocalDateTime rounded =
        switch (family(type)) {
          case "datetime" ->
              time.withNano(0).plusNanos(Math.round(StoredValues.ticks(time) / 0.3) * 1_000_000);
          case "smalldatetime" -> StoredValues.round(time, 60_000_000_000L);
          default -> StoredValues.round(time, (long) Math.pow(10, 9 - type.number(0, 7)));
        };
    String offset = local.equals(text) ? "+00:00" : text.substring(local.length()).strip();
    return StoredValues.text(family(type), rounded)
        + (family(type).equals("datetimeoffset") ? " " + offset : "");
  }
}
