package dev.waybill.options;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Departures from comparing every column exactly, under the key that the tables declare.
 *
 * @param tolerances how far numbers, or dates and times in seconds, may differ
 */
public record Rules(
    List<Key> keys,
    List<ColumnName> ignored,
    List<Expression> sourceExpressions,
    List<Expression> targetExpressions,
    List<Tolerance> tolerances) {
  public static final Rules NONE = withKeys(List.of());

  public static Rules withKeys(List<Key> keys) {
    return new Rules(keys, List.of(), List.of(), List.of(), List.of());
  }

  /** The key of one table, or of all if {@code table} is empty. */
  public record Key(String table, List<String> columns) {
    /** Parses {@code [TABLE:]COLUMN,COLUMN}. */
    public static Key parse(String text) {
      int colon = text.indexOf(':');
      List<String> columns =
          Arrays.stream(text.substring(colon + 1).split(",", -1)).map(String::strip).toList();
      if (columns.contains("") || Set.copyOf(columns).size() < columns.size()) {
        throw new Refusal(
            "--key '"
                + text
                + "' must name each column once. Write it like orders:id or orders:shop,number.");
      }
      return new Key(colon < 0 ? "" : text.substring(0, colon).strip(), columns);
    }
  }

  /** SQL to compare in place of a column. */
  public record Expression(ColumnName column, String sql) {
    public static Expression parse(String flag, String text) {
      String[] parts = assignment(flag, text, "customer.email=lower(email)");
      return new Expression(new ColumnName(parts[0]), parts[1]);
    }
  }

  /** How far a column's two values may be apart. */
  public record Tolerance(ColumnName column, BigDecimal amount) {
    public static Tolerance parse(String text) {
      String[] parts = assignment("--tolerance", text, "orders.price=0.01");
      return new Tolerance(new ColumnName(parts[0]), Amount.parse("--tolerance", parts[1]));
    }
  }

  static String[] assignment(String flag, String text, String example) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
      throw new Refusal(
          flag
              + " '"
              + text
              + "' is not a column, then =, then a value. Write it like "
              + example
              + ".");
    }
    return new String[] {parts[0].strip(), parts[1].strip()};
  }
}
