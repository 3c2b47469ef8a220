package dev.waybill.options;

import java.io.Serializable;
import java.util.List;

/**
 * A column as the user names it: {@code column}, {@code table.column} or {@code
 * schema.table.column}.
 */
public record ColumnName(String text) implements Serializable {
  /** Whether it names this column, ignoring case. {@code *} stands for every column. */
  public boolean names(String table, String column) {
    for (String name : List.of(column, "*")) {
      if (text.equalsIgnoreCase(name)
          || (text.length() > name.length()
              && text.regionMatches(
                  true, text.length() - name.length() - 1, "." + name, 0, name.length() + 1)
              && isTable(text.substring(0, text.length() - name.length() - 1), table))) {
        return true;
      }
    }
    return false;
  }

  /** Whether {@code typed} is the table's name, with or without its schema. */
  public static boolean isTable(String typed, String table) {
    return typed.equalsIgnoreCase(table)
        || typed.equalsIgnoreCase(table.substring(table.indexOf('.') + 1));
  }

  @Override
  public String toString() {
    return text;
  }
}
