package dev.waybill.connectors.csv;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.rows.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way to write numbers or dates. All but the first are turned into it before they are parsed. */
enum Spelling {
  /** As databases print them. */
  PLAIN(""),
  /** 1,234.5 */
  POINT("decimal=point"),
  /** 1.234,5 */
  COMMA("decimal=comma"),
  MONTH_FIRST("dates=mdy"),
  DAY_FIRST("dates=dmy");

  private static final Pattern MARGINS = Pattern.compile("^\\h++|(?<!\\h)\\h++$");
  private static final Pattern WITH_POINT = number(",", "\\.");
  private static final Pattern WITH_COMMA = number("\\.", ",");

  final String setting;

  Spelling(String setting) {
    this.setting = setting;
  }

  /** Digits are grouped in threes, or the Indian way, by one sign throughout. */
  private static Pattern number(String grouping, String mark) {
    return Pattern.compile(
        "(?<sign>[-+\u2212]?)(?<whole>[1-9]\\d{0,2}(?<group>[%s\\h'\u2019])(?:\\d{2,3}\\k<group>){0,40}\\d{3}|\\d*+)(?:%s(?<fraction>\\d++))?(?<exponent>[eE][-+]?\\d++)?"
            .formatted(grouping, mark));
  }

  /** The two spellings that a value of this kind may have beside the plain one, if it has any. */
  static List<Spelling> rivals(Kind kind) {
    if (kind.isNumber()) {
      return List.of(POINT, COMMA);
    }
    return kind.isTime() ? List.of(MONTH_FIRST, DAY_FIRST) : List.of();
  }

  /**
   * The text without spaces around it and spelled plainly, or null if it is not in this spelling.
   *
   * @param firstYear see {@link Settings#firstYear}
   */
  @Nullable String plain(String text, @Nullable Integer firstYear) {
    String value = MARGINS.matcher(text).replaceAll("");
    return switch (this) {
      case PLAIN -> value;
      case POINT -> plainNumber(value, WITH_POINT);
      case COMMA -> plainNumber(value, WITH_COMMA);
      case MONTH_FIRST, DAY_FIRST -> LocalDates.plain(value, this, firstYear);
    };
  }

  private static @Nullable String plainNumber(String text, Pattern spelling) {
    Matcher number = spelling.matcher(text);
    if (!number.matches()) {
      // NaN and the infinities are spelled alike everywhere.
      return text.contains(".") || text.contains(",") ? null : text;
    }
    String group = number.group("group");
    String fraction = number.group("fraction");
    return number.group("sign").replace('\u2212', '-')
        + (group == null ? number.group("whole") : number.group("whole").replace(group, ""))
        + (fraction == null ? "" : "." + fraction)
        + requireNonNullElse(number.group("exponent"), "");
  }
}
