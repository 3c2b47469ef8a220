package dev.waybill.options;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Chooses tables by patterns, matched whole and ignoring case against table or schema.table.
 *
 * @param within unless empty, narrows the choice to the tables that match one of these too
 * @param wave unless empty, the exact names of those of the chosen tables whose turn it is
 */
public record TableFilter(
    List<Pattern> includes, List<Pattern> excludes, List<Pattern> within, Set<String> wave)
    implements Serializable {
  public static TableFilter of(List<String> includes, List<String> excludes) {
    return new TableFilter(
        compile("--include", includes), compile("--exclude", excludes), List.of(), Set.of());
  }

  public TableFilter narrowedTo(List<String> patterns) {
    return new TableFilter(includes, excludes, compile("--include", patterns), wave);
  }

  public TableFilter inWave(Set<String> names) {
    return new TableFilter(includes, excludes, within, names);
  }

  /** Whether some of the job's tables may be left for another run. */
  public boolean isNarrowed() {
    return !within.isEmpty() || !wave.isEmpty();
  }

  /** Whether no pattern names the tables to take. */
  public boolean takesAll() {
    return includes.isEmpty() && within.isEmpty();
  }

  private static List<Pattern> compile(String flag, List<String> patterns) {
    try {
      return patterns.stream()
          .map(text -> Pattern.compile(text, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE))
          .toList();
    } catch (PatternSyntaxException e) {
      throw new Refusal(
          "%s '%s' is not a regular expression: %s. Write .* for any text."
              .formatted(flag, e.getPattern(), e.getDescription()));
    }
  }

  /** Whether the pattern has the name in it as plain text, and does not merely match it. */
  public static boolean spells(Pattern pattern, String name) {
    return Pattern.compile(
            "(?<!\\w)" + Pattern.quote(name) + "(?!\\w)",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS)
        .matcher(pattern.pattern().replace("\\", ""))
        .find();
  }

  public static boolean matches(Pattern pattern, String schema, String table) {
    return pattern.matcher(table).matches() || pattern.matcher(schema + "." + table).matches();
  }
}
