package dev.waybill.connectors.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One statement of a user's script, without its semicolon and the comments before it. */
record ScriptStatement(String sql) {
  // MySQL runs what stands in /*! */, so that is no comment.
  private static final Pattern PIECE =
      Pattern.compile(
          """
          (?<blank> \\s++ | --[^\\n]*+ | /\\*(?!!).*?\\*/ )
          | (?<end> ;(?= [\\ \\t\\r]*+ (?: \\n | -- | \\z ) ) )
          | '[^']*+' | "[^"]*+" | `[^`]*+` | \\w++ | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);
  private static final Pattern DEFINITION =
      Pattern.compile("(?i)(create|recreate|alter|drop|truncate|grant|revoke)\\b");

  /** A statement ends at a semicolon that ends a line, outside quotes and comments. */
  static List<ScriptStatement> split(String script) {
    List<ScriptStatement> statements = new ArrayList<>();
    int start = -1;
    int end = 0;
    Matcher piece = PIECE.matcher(script + "\n;");
    while (piece.find()) {
      if (piece.group("end") != null) {
        if (start >= 0) {
          statements.add(new ScriptStatement(script.substring(start, end)));
        }
        start = -1;
      } else if (piece.group("blank") == null) {
        start = start < 0 ? piece.start() : start;
        end = piece.end();
      }
    }
    return statements;
  }

  boolean defines() {
    return DEFINITION.matcher(sql).lookingAt();
  }
}
