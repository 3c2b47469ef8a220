package dev.waybill.pipeline.engines.sybase;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.pipeline.engines.tsql.Fault;
import dev.waybill.pipeline.engines.tsql.RawText;
import dev.waybill.pipeline.engines.tsql.Session;
import dev.waybill.pipeline.engines.tsql.StoredValues;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;

/** What ASE makes of the values that it stores or converts. */
final class SybaseValues {
  private SybaseValues() {}

  static String storage(DeclaredType type) {
    return switch (type.words()) {
      case "char",
          "varchar",
          "unichar",
          "univarchar",
          "text",
          "unitext",
          "bigdatetime",
          "bigtime" -> {
        Fault.SYNTAX.unless(
            type.arguments().isEmpty() || type.number(0, 1 << 20) <= 16384,
            "Length of " + type.text() + " is invalid");
        yield "varchar";
      }
      case "unsigned smallint", "unsigned int", "unsigned bigint" -> "numeric(20)";
      default -> StoredValues.storage(type);
    };
  }

  static Object store(Session session, DeclaredType type, Object value) {
    if (value instanceof byte[] bytes) {
      return bytes(type, bytes);
    }
    if (!(value instanceof String text)) {
      return StoredValues.number(type, value);
    }
    return type.words().matches(".*(date|time)") ? time(type, text) : text(session, type, text);
  }

  private static byte[] bytes(DeclaredType type, byte[] bytes) {
    int length = bytes.length;
    while (type.words().equals("varbinary") && length > 1 && bytes[length - 1] == 0) {
      length--;
    }
    Fault.TRUNCATION.unless(
        length <= type.number(0, Integer.MAX_VALUE),
        "Data exception - string data right truncated");
    return Arrays.copyOf(
        bytes, type.words().equals("binary") ? type.number(0, 1) : Math.max(1, length));
  }

  private static String text(Session session, DeclaredType type, String given) {
    Charset charset =
        session.catalog.name.endsWith("iso_1") ? Charset.forName("ISO-8859-1") : UTF_8;
    String text = RawText.isGarbled(given) ? given : new String(given.getBytes(charset), charset);
    if (type.words().endsWith("char")) {
      boolean unicode = type.words().startsWith("uni");
      text =
          (unicode ? Normalizer.normalize(text, Normalizer.Form.NFC) : text)
              .replaceFirst(" +\\z", "");
      while ((unicode ? text.length() : text.getBytes(charset).length) > type.number(0, 1)) {
        Fault.TRUNCATION.unless(
            !"on".equals(session.settings.get("string_rtruncation")),
            "Data exception - string data right truncated");
        text = text.substring(0, text.length() - 1);
      }
    }
    return text.isEmpty() ? " " : text;
  }

  private static String time(DeclaredType type, String text) {
    LocalDateTime time =
        StoredValues.parse(text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)", "$1-$2-$3"));
    return StoredValues.text(
        type.words(),
        switch (type.words()) {
          case "datetime", "time" ->
              time.withNano(0).plusNanos(StoredValues.ticks(time) * 10_000 / 3 * 1000);
          case "smalldatetime" -> StoredValues.round(time, 60_000_000_000L);
          default -> time.truncatedTo(ChronoUnit.MICROS);
        });
  }

  static String convert(Session session, DeclaredType type, String value, String style) {
    if (!type.words().equals("varchar")) {
      return (String) store(session, type, value);
    }
    LocalDateTime time = StoredValues.parse(value);
    return switch (style) {
      case "140" ->
          StoredValues.text("bigdatetime", time).substring(0, Math.min(26, type.number(0, 30)));
      case "109" -> DateTimeFormatter.ofPattern("MMM d uuuu h:mm:ss:SSSa", Locale.US).format(time);
      default -> throw Fault.SYNTAX.because(style + " is not a valid style number");
    };
  }
}
