package dev.waybill.pipeline.engines.tsql;

import dev.waybill.connectors.design.DeclaredType;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;

/** How both engines store numbers, bytes and times. */
public final class StoredValues {
  private static final DateTimeFormatter STORED =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSS");

  private StoredValues() {}

  public static String storage(DeclaredType type) {
    return switch (type.words()) {
      case "bit", "tinyint", "smallint" -> "smallint";
      case "int", "bigint", "real", "double precision" -> type.words();
      case "float" -> "double precision";
      case "money" -> "numeric(19,4)";
      case "smallmoney" -> "numeric(10,4)";
      case "decimal", "numeric" -> {
        Fault.SYNTAX.unless(
            type.number(0, 18) <= 38 && type.number(1, 0) <= type.number(0, 18),
            "Invalid precision in " + type.text());
        yield "numeric(" + type.number(0, 18) + "," + type.number(1, 0) + ")";
      }
      case "binary", "varbinary", "image", "timestamp" -> "varbinary";
      case "date", "time", "datetime", "smalldatetime" -> "varchar";
      default -> throw Fault.SYNTAX.because("Cannot find data type " + type.text());
    };
  }

  public static Object number(DeclaredType type, Object value) {
    double number = ((Number) value).doubleValue();
    boolean unsigned = type.words().equals("tinyint") || type.words().startsWith("unsigned");
    Fault.OVERFLOW.unless(
        Double.isFinite(number)
            && !(unsigned && number < 0)
            && !(type.words().equals("tinyint") && number > 255),
        "Arithmetic overflow for " + type.text());
    return type.words().equals("bit") ? (Object) (number == 0 ? 0 : 1) : value;
  }

  /** A date, a time or both, with a space between. What is missing is that of 1900-01-01 00:00. */
  public static LocalDateTime parse(String text) {
    try {
      return LocalDateTime.parse(
          text.indexOf(':') == 2
              ? "1900-01-01T" + text
              : text.length() == 10 ? text + "T00:00" : text.replace(' ', 'T'));
    } catch (DateTimeException e) {
      throw Fault.CONVERSION.because("Conversion failed when converting " + text);
    }
  }

  /** Rounded to the nearest multiple of so many nanoseconds. */
  public static LocalDateTime round(LocalDateTime time, long nanos) {
    long ofDay = time.toLocalTime().toNanoOfDay();
    return time.plusNanos((ofDay + nanos / 2) / nanos * nanos - ofDay);
  }

  /** The second's nearest 1/300, from 0 to 300. */
  public static long ticks(LocalDateTime time) {
    Fault.OVERFLOW.unless(
        time.getYear() >= 1753, "The conversion to datetime resulted in an out-of-range value.");
    return Math.round(time.get(ChronoField.NANO_OF_SECOND) * 3e-7);
  }

  public static String text(String family, LocalDateTime time) {
    String text = STORED.format(time);
    return family.equals("date")
        ? text.substring(0, 10)
        : family.matches("(big)?time") ? text.substring(11) : text;
  }
}
