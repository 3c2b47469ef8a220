package dev.waybill.options.job;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Says what is wrong with a file's syntax. The parser's own messages quote lines, passwords and
 * all.
 */
final class SyntaxErrors {
  private static final Pattern ODD_SPACE = Pattern.compile("[\\p{Zs}\\u200b\\u2060\\ufeff&&[^ ]]");
  private static final Pattern CURLY_QUOTE =
      Pattern.compile("(?:^|[=(:,\\[{-]\\s*+)[\\u2018-\\u201f]");

  /** By words of the parser's message. The first that matches applies. */
  private static final List<Map.Entry<String, String>> CAUSES =
      List.of(
          Map.entry("TAB", "YAML allows no tab here. Use spaces."),
          Map.entry(
              "escape",
              "A backslash within double quotes begins an escape. Double it, or in YAML use single quotes."),
          Map.entry("quoted scalar", "A quote that opens here is never closed."),
          Map.entry(
              "cannot start any token",
              "A value begins with a sign that YAML reserves, such as @, % or `. Put it in quotes."),
          Map.entry(
              "mapping values are not allowed",
              "A colon is out of place. Check the indentation and the line above, and put a value that holds ': ' in quotes."),
          Map.entry("simple key", "A key needs a colon and a space after it."),
          Map.entry(
              "flow",
              "A comma, a value or a closing bracket is missing. Within { } or [ ], put a value in quotes if it holds ${ }, a comma or a bracket."),
          Map.entry(
              "block",
              "This does not fit what comes before it. Check the indentation, and that quotes go around a whole value."));

  private SyntaxErrors() {}

  static String explain(RuntimeException error, String text, String file) {
    if (error instanceof ReaderException) {
      long line =
          1
              + text.codePoints()
                  .takeWhile(StreamReader::isPrintable)
                  .filter(each -> each == '\n')
                  .count();
      return new Place(file, (int) line, Map.of())
          .says("There is a control character here. Remove it, and save the file as UTF-8.");
    }
    String otherwise = "This is not valid YAML or JSON. Put a value with special signs in quotes.";
    if (!(error instanceof MarkedYamlEngineException marked)) {
      return new Place(file, 0, Map.of()).says(otherwise);
    }
    String words = marked.getContext() + " " + marked.getProblem();
    boolean blamesStart =
        !words.contains("escape")
            && (words.contains("quoted scalar") || words.contains("simple key"));
    int line =
        (blamesStart ? marked.getContextMark() : marked.getProblemMark())
            .map(Mark::getLine)
            .orElse(0);
    List<String> lines = text.lines().toList();
    line = Math.min(line, lines.size() - 1);
    // A line that only looks like a key is noticed on the line after it.
    for (int suspect = line; suspect >= Math.max(0, line - 1); suspect--) {
      Optional<String> cause = lookalike(lines.get(suspect).strip());
      if (lines.get(suspect).strip().matches("(//|/\\*).*")) {
        cause =
            Optional.of(
                "Neither JSON nor YAML takes this kind of comment. Remove it, or in YAML begin it with #.");
      }
      if (cause.isPresent()) {
        return new Place(file, suspect + 1, Map.of()).says(cause.get());
      }
    }
    return new Place(file, line + 1, Map.of())
        .says(
            CAUSES.stream()
                .filter(cause -> words.contains(cause.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(otherwise));
  }

  /** What a word processor or a web page has put in the place of a space or a quote. */
  static Optional<String> lookalike(String unquoted) {
    if (ODD_SPACE.matcher(unquoted).find()) {
      return Optional.of(
          "There is a non-breaking or invisible space here. Type a plain space, or put the value in quotes if it is meant.");
    }
    if (CURLY_QUOTE.matcher(unquoted).find()) {
      return Optional.of(
          "There is a curly quote here. Type a straight one, or put the value in quotes if it is meant.");
    }
    return Optional.empty();
  }
}
