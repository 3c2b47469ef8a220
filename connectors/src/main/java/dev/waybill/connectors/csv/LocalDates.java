package dev.waybill.connectors.csv;

import static java.util.Objects.requireNonNullElse;

import java.time.Month;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites dates and times, as people and spreadsheets spell them, the ISO way. */
final class LocalDates {
  private static final String YEAR = "(?<year>\\d{4}|\\d{2})";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
  private static final String NAME = "(?<month>[a-z]{3,9})\\.?";
  private static final String CLOCK =
      "(?<hour>\\d{1,2})(?<minutes>:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)\\h?(?<half>[ap]m)?\\h?(?<zone>z|utc|gmt|[-+][\\d:]{2,8})?";
  private static final Pattern TIME = Pattern.compile(CLOCK, Pattern.CASE_INSENSITIVE);
  private static final List<Pattern> UNMISTAKABLE =
      List.of(
          dated("(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.]" + DAY),
          dated("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)"),
          dated(DAY + "\\.?[-/ ]?" + NAME + ",?[-/ ]?" + YEAR),
          dated(NAME + "[- ]" + DAY + ",?[- ]" + YEAR));
  private static final Pattern DAY_FIRST = dated(DAY + "[-/.](?<month>\\d{1,2})[-/.]" + YEAR);
  private static final Pattern MONTH_FIRST =
      dated("(?<month>\\d{1,2})[-/.]" + DAY + "[-/.]" + YEAR);

  private LocalDates() {}

  private static Pattern dated(String date) {
    return Pattern.compile(
        "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?" + date + "(?:(?:,? +|T)" + CLOCK + ")?",
        Pattern.CASE_INSENSITIVE);
  }

  /** Text in no spelling known here comes back as it is. Whether the day exists is not checked. */
  static @Nullable String plain(String text, Spelling order, @Nullable Integer firstYear) {
    Matcher parts = (order == Spelling.DAY_FIRST ? DAY_FIRST : MONTH_FIRST).matcher(text);
    Iterator<Pattern> others = UNMISTAKABLE.iterator();
    while (!parts.matches()) {
      if (!others.hasNext()) {
        return parts.usePattern(TIME).matches() ? clock(parts) : text;
      }
      parts.usePattern(others.next());
    }
    String year = parts.group("year");
    if (year.length() == 2) {
      if (firstYear == null) {
        return null;
      }
      year = Integer.toString(firstYear + Math.floorMod(Integer.parseInt(year) - firstYear, 100));
    }
    String date =
        year + "-" + padded(month(parts.group("month"))) + "-" + padded(parts.group("day"));
    if (parts.group("hour") == null) {
      return date;
    }
    String clock = clock(parts);
    return clock == null ? null : date + " " + clock;
  }

  private static String month(String written) {
    String name = written.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(name))
        .map(month -> Integer.toString(month.getValue()))
        .findFirst()
        .orElse(written);
  }

  private static @Nullable String clock(Matcher parts) {
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (half != null) {
      if (hour < 1 || hour > 12) {
        return null;
      }
      hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
    }
    String zone = requireNonNullElse(parts.group("zone"), "");
    return padded(Integer.toString(hour))
        + parts.group("minutes").replace(',', '.')
        + (zone.isEmpty() || !Character.isLetter(zone.charAt(0)) ? zone : "+00");
  }

  private static String padded(String digits) {
    return digits.length() == 1 ? "0" + digits : digits;
  }
}
