package dev.waybill.options.job;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.options.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Rules that give names in the target. An entry's own {@code to} or {@code from} comes first. */
public record Renames(
    @Help("For schemas.") List<Rule> schemas,
    @Help("For tables, without their schemas.") List<Rule> tables,
    @Help("For columns, in all tables.") List<Rule> columns,
    @Help("For sequences, without their schemas.") List<Rule> sequences) {
  public static final Renames NONE = new Renames(List.of(), List.of(), List.of(), List.of());

  /** What becomes of a name's letters. */
  public enum Letters {
    LOWER,
    UPPER,
    /** OrderLine becomes order_line. */
    SNAKE
  }

  /** One rule. It gives the name exactly as the target is to have it. */
  public record Rule(
      Place place,
      @Help("A regular expression for the whole name, ignoring case. Default: every name.")
          @Nullable String from,
      @Help("The new name, with $1 for the first group. Default: the same.") @Nullable String to,
      @Help("What becomes of its letters.") @Nullable Letters letters) {
    public Rule {
      if (to == null && letters == null) {
        throw new Refusal("A rename needs to, or letters, or both.");
      }
      try {
        Matcher nothing = Pattern.compile("(?:" + pattern(from).pattern() + ")|").matcher("");
        nothing.replaceFirst(requireNonNullElse(to, ""));
      } catch (PatternSyntaxException e) {
        throw new Refusal("from is not a regular expression: " + e.getDescription() + ".");
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new Refusal(
            "to refers to a group that the pattern lacks. Write \\$ for a dollar sign.");
      }
    }

    private static Pattern pattern(@Nullable String from) {
      return Pattern.compile(
          requireNonNullElse(from, ".*"),
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
    }

    Optional<String> apply(String name) {
      Matcher whole = pattern(from).matcher(name);
      if (!whole.matches()) {
        return Optional.empty();
      }
      StringBuilder renamed = new StringBuilder();
      whole.appendReplacement(renamed, requireNonNullElse(to, "$0"));
      String text =
          letters == Letters.SNAKE
              ? renamed
                  .toString()
                  .replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})| +", "_")
              : renamed.toString();
      return Optional.of(
          letters == null
              ? text
              : letters == Letters.UPPER
                  ? text.toUpperCase(Locale.ROOT)
                  : text.toLowerCase(Locale.ROOT));
    }
  }

  /** What the first rule that matches makes of a name. */
  public static Optional<String> apply(List<Rule> rules, String name) {
    return rules.stream().flatMap(rule -> rule.apply(name).stream()).findFirst();
  }
}
