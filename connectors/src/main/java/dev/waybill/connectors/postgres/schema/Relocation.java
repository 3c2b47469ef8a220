package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.literal;
import static dev.waybill.connectors.postgres.Sql.quote;

import dev.waybill.connectors.TableName;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives the source's objects their names in the target, also within SQL that the server wrote.
 *
 * <p>Such SQL qualifies every user object, so replacing whole qualified names is exact. A search
 * path would not be: a name that it hides stays qualified, and goes on pointing at the source.
 *
 * @param objects the new names of relations, types and collations
 * @param calls the new names of whatever is followed by a parenthesis, such as functions
 */
record Relocation(Map<TableName, TableName> objects, Map<TableName, TableName> calls) {
  static final String NAME = "(?:(?:\"[^\"]*+\")++|[A-Za-z_][A-Za-z0-9_$]*+)";
  static final String STRING = "(?:'[^']*+')++";
  private static final String OPERATOR = "[-+*/<>=~!@#%^&|`?]++";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(%s)(::reg(?:class|type)\\b)?|(%s)(?:\\.(%2$s|%s)(\\()?)?"
              .formatted(STRING, NAME, OPERATOR));

  /** The qualified name that an object's identity begins with. Some objects have no schema. */
  static TableName leadingName(String identity) {
    Matcher token = TOKEN.matcher(identity);
    return token.lookingAt() && token.group(4) != null
        ? new TableName(unquote(token.group(3)), unquote(token.group(4)))
        : new TableName("", identity);
  }

  TableName of(TableName name) {
    return objects.getOrDefault(name, name);
  }

  String apply(String sql) {
    if (objects.isEmpty() && calls.isEmpty()) {
      return sql;
    }
    return TOKEN.matcher(sql).replaceAll(token -> Matcher.quoteReplacement(replace(token)));
  }

  private String replace(MatchResult token) {
    if (token.group(2) != null) {
      String string = token.group(1);
      return literal(apply(string.substring(1, string.length() - 1).replace("''", "'")))
          + token.group(2);
    }
    if (token.group(4) == null) {
      return token.group();
    }
    String call = Objects.requireNonNullElse(token.group(5), "");
    TableName name = new TableName(unquote(token.group(3)), unquote(token.group(4)));
    TableName moved = (call.isEmpty() ? objects : calls).get(name);
    if (moved == null) {
      return token.group();
    }
    String last = moved.name().equals(name.name()) ? token.group(4) : quote(moved.name());
    return quote(moved.schema()) + "." + last + call;
  }

  private static String unquote(String name) {
    return name.startsWith("\"")
        ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
        : name;
  }
}
