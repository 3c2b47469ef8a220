package dev.waybill.connectors.discover;

import dev.waybill.connectors.RowKey;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing to know before a copy. The text of what does not apply is empty.
 *
 * @param problem what is the matter, as in "too long for varchar(5)"
 * @param count how many of the values that were read it concerns
 * @param rule the argument of a {@code --rule} that resolves it, by changing the values
 * @param type a type of the target that resolves it
 * @param remedies the settings or changes, of which any one is enough
 */
public record Finding(
    Grade grade,
    String table,
    String column,
    String problem,
    long count,
    @Nullable Example example,
    String rule,
    String type,
    List<String> remedies)
    implements Serializable {
  /** How much a finding matters, the gravest first. */
  public enum Grade {
    WILL_FAIL,
    /** A server would cut or round these values. Waybill stops, unless a rule allows it. */
    WOULD_LOSE_DATA,
    ADVICE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** A row, and the start of its value in the column. */
  public record Example(RowKey key, String value) implements Serializable {}

  /** A reason for which a copy would be refused at planning. The sentence has its own remedy. */
  public static Finding refusal(String table, String sentence) {
    return new Finding(Grade.WILL_FAIL, table, "", sentence, 0, null, "", "", List.of());
  }
}
