package dev.waybill.options;

import java.io.Serializable;
import java.util.regex.Pattern;

/** The type that a column gets, in the target's own SQL, if its table has to be created. */
public record TypeOverride(ColumnName column, String type) implements Serializable {
  private static final Pattern TYPE = Pattern.compile("[\\p{L}\\w .,()\\[\\]]+");

  public static TypeOverride parse(String text) {
    String[] parts = Rules.assignment("--type", text, "'orders.total=numeric(12,2)'");
    if (!isType(parts[1])) {
      throw new Refusal("--type '" + text + "' must end in one type, such as numeric(12,2).");
    }
    return new TypeOverride(new ColumnName(parts[0]), parts[1]);
  }

  /** Whether the text is one type and nothing else. */
  public static boolean isType(String text) {
    return TYPE.matcher(text).matches()
        && !text.replaceAll("\\([^()]*\\)", "").matches(".*[,()].*");
  }
}
