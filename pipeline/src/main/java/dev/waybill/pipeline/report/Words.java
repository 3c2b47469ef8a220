package dev.waybill.pipeline.report;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Numbers and spans of time as people read them, whatever the machine's locale. */
public final class Words {
  private Words() {}

  public static String number(long value) {
    String digits = Long.toString(value);
    StringBuilder text = new StringBuilder(digits);
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }

  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  public static String time(Instant instant) {
    return instant.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  public static String span(Duration span) {
    if (span.toMinutes() == 0) {
      return span.toSeconds() + "." + span.toMillisPart() / 100 + " s";
    }
    return span.toHours() == 0
        ? span.toMinutes() + " min " + span.toSecondsPart() + " s"
        : span.toHours() + " h " + span.toMinutesPart() + " min";
  }
}
