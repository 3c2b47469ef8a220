package dev.waybill.connectors.design;

import dev.waybill.connectors.TableName;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column's default, of the sorts that most engines have. */
public sealed interface Default {
  /** A value, in the text that {@link dev.waybill.connectors.values.ValueParser} reads. */
  record Constant(String text) implements Default {}

  /** The current date or time, as the column's type has it. */
  record Now() implements Default {}

  /** A sequence's next value. */
  record Next(TableName sequence) implements Default {}

  /** Reads a literal or the current time in any engine's usual spelling. Empty for other SQL. */
  static Optional<Default> parse(String sql) {
    String bare = sql.strip();
    while (bare.startsWith("(") && bare.endsWith(")")) {
      bare = bare.substring(1, bare.length() - 1).strip();
    }
    if (bare.matches(
        "(?i)(current_timestamp|current_date|current_time|localtimestamp|localtime|sysdate|systimestamp)(\\(\\d?\\))?|(now|curdate|curtime|getdate|sysdatetime|sysdatetimeoffset)\\(\\d?\\)")) {
      return Optional.of(new Now());
    }
    if (bare.matches("(?i)[-+]?\\d+(\\.\\d*)?(e[-+]?\\d+)?|true|false")) {
      return Optional.of(new Constant(bare));
    }
    Matcher text =
        Pattern.compile("(?is)(?:n|date |time |timestamp )?'((?:[^']++|'')*+)'(::[\\w .\"]+)?")
            .matcher(bare);
    return text.matches()
        ? Optional.of(new Constant(text.group(1).replace("''", "'")))
        : Optional.empty();
  }
}
