package dev.waybill.connectors.compute;

import static dev.waybill.connectors.compute.CelTypes.DATE;
import static dev.waybill.connectors.compute.CelTypes.DATETIME;
import static dev.waybill.connectors.compute.CelTypes.DURATION;
import static dev.waybill.connectors.compute.CelTypes.INT;
import static dev.waybill.connectors.compute.CelTypes.STRING;
import static dev.waybill.connectors.compute.CelTypes.TIMESTAMP;

import dev.cel.common.types.CelType;
import dev.waybill.connectors.rows.Misfit;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalQuery;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Dates, wall clocks and instants. Only a zone that the expression names leads from one to another.
 */
final class TimeFunctions {
  private TimeFunctions() {}

  static void define(Library library) {
    library.function(
        "date", DATE, List.of(STRING), values -> JavaType.DATE.parse((String) values[0]));
    library.function(
        "datetime",
        DATETIME,
        List.of(STRING),
        values -> JavaType.DATETIME.parse((String) values[0]));
    patterns(library, "date", DATE, LocalDate::from);
    patterns(library, "datetime", DATETIME, LocalDateTime::from);
    patterns(library, "timestamp", TIMESTAMP, parsed -> OffsetDateTime.from(parsed).toInstant());
    library.function("string", STRING, List.of(DATE), values -> values[0].toString());
    library.function(
        "string",
        STRING,
        List.of(DATETIME),
        values -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) values[0]));

    library.function("date", DATE, List.of(DATE), values -> values[0]);
    library.function(
        "date", DATE, List.of(DATETIME), values -> ((LocalDateTime) values[0]).toLocalDate());
    library.function("datetime", DATETIME, List.of(DATETIME), values -> values[0]);
    library.function(
        "datetime", DATETIME, List.of(DATE), values -> ((LocalDate) values[0]).atStartOfDay());
    library
        .function(
            "datetime",
            DATETIME,
            List.of(TIMESTAMP, STRING),
            values -> LocalDateTime.ofInstant((Instant) values[0], (ZoneId) values[1]))
        .prepare(1, TimeFunctions::zone);
    library
        .function(
            "timestamp",
            TIMESTAMP,
            List.of(DATETIME, STRING),
            values -> instant((LocalDateTime) values[0], (ZoneId) values[1]))
        .prepare(1, TimeFunctions::zone);

    library.order(List.of(DATE, DATE), Comparator.comparing(LocalDate.class::cast));
    library.order(List.of(DATETIME, DATETIME), Comparator.comparing(LocalDateTime.class::cast));
    library.function(
        "_+_",
        DATETIME,
        List.of(DATETIME, DURATION),
        values -> ((LocalDateTime) values[0]).plus((Duration) values[1]));
    library.function(
        "_-_",
        DATETIME,
        List.of(DATETIME, DURATION),
        values -> ((LocalDateTime) values[0]).minus((Duration) values[1]));
    for (CelType type : List.of(DATE, DATETIME)) {
      library.method(
          "addDays",
          type,
          List.of(type, INT),
          values -> ((Temporal) values[0]).plus((Long) values[1], ChronoUnit.DAYS));
    }
  }

  /** Defines how a type is read and printed with a pattern. */
  private static void patterns(Library library, String name, CelType type, TemporalQuery<?> query) {
    library
        .function(
            name,
            type,
            List.of(STRING, STRING),
            values -> parse((String) values[0], (DateTimeFormatter) values[1], query))
        .prepare(1, TimeFunctions::pattern);
    library
        .function(
            "string",
            STRING,
            List.of(type, STRING),
            values -> print(values[0], (DateTimeFormatter) values[1]))
        .prepare(1, TimeFunctions::pattern);
  }

  private static Object parse(String text, DateTimeFormatter pattern, TemporalQuery<?> query) {
    try {
      return pattern.parse(text, query);
    } catch (DateTimeException e) {
      throw new Uncomputable("its text does not fit the pattern, or is no such time");
    }
  }

  private static String print(Object time, DateTimeFormatter pattern) {
    return pattern.format(
        time instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : (Temporal) time);
  }

  private static DateTimeFormatter pattern(Object text) {
    try {
      // A lenient reader would take 30 February for the 28th. A strict one wants an era for yyyy.
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern((String) text)
          .parseDefaulting(ChronoField.ERA, 1)
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new Uncomputable("its pattern is not one such as 'yyyy-MM-dd HH:mm:ss'");
    }
  }

  private static ZoneId zone(Object name) {
    try {
      return ZoneId.of((String) name);
    } catch (DateTimeException e) {
      throw new Uncomputable("its zone is not one such as 'UTC' or 'Europe/Paris'");
    }
  }

  /** As the rule zone:ZONE does it. */
  private static Instant instant(LocalDateTime clock, ZoneId zone) {
    if (zone.getRules().getValidOffsets(clock).isEmpty()) {
      throw new Uncomputable("the time " + Misfit.SKIPPED_TIME.reason());
    }
    return clock.atZone(zone).withLaterOffsetAtOverlap().toInstant();
  }
}
