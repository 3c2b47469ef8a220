package dev.waybill.connectors.compute;

import dev.waybill.options.job.Nearest;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is wrong with an expression, in the words of its author and not of CEL's checker. */
final class CelMessages {
  private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '(.*?)'");
  private static final Pattern MISMATCH =
      Pattern.compile("no matching overload for '(.*?)' applied to '(.*?)'");

  private CelMessages() {}

  /** What the user typed for a function, which CEL may call _+_. */
  static String spelling(String function) {
    return Character.isLetter(function.charAt(0))
        ? function + "()"
        : function.replaceAll("[_@]", "");
  }

  static String at(int position, String problem) {
    return "At character " + position + " of the expression: " + problem;
  }

  /**
   * @param called the functions that the expression calls
   */
  static String reworded(String message, Set<String> called, Library library, List<String> names) {
    Matcher undeclared = UNDECLARED.matcher(message);
    if (undeclared.find()) {
      String name = undeclared.group(1);
      return called.contains(name)
          ? "There is no function " + name + "." + Nearest.hint(name, library.names())
          : ColumnNames.missing(name, names);
    }
    Matcher mismatch = MISMATCH.matcher(message);
    if (mismatch.find()) {
      String types =
          mismatch.group(2).replace("google.protobuf.T", "t").replace("google.protobuf.D", "d");
      return spelling(mismatch.group(1))
          + " does not apply to "
          + types
          + ". "
          + remedy(mismatch.group(1), types);
    }
    return message + ".";
  }

  private static String remedy(String function, String types) {
    if (types.contains("decimal") && function.equals("_/_")) {
      return "Say how many places to keep, as in divide(a, b, 2).";
    }
    return types.contains("decimal") && types.contains("double")
        ? "Write an exact number as decimal('1.10')."
        : "Check its arguments, or cast one with string(), int(), decimal() or the like.";
  }
}
