package dev.waybill.connectors.sqlite;

import dev.waybill.connectors.rows.ValueType;
import java.util.Arrays;
import java.util.regex.Pattern;

/** What SQLite tries to turn a column's values into. It goes by letters in the type's name. */
enum Affinity {
  INTEGER("INT"),
  TEXT("CHAR|CLOB|TEXT"),
  BLOB("BLOB"),
  REAL("REAL|FLOA|DOUB"),
  NUMERIC("");

  private final Pattern letters;

  Affinity(String letters) {
    this.letters = Pattern.compile(letters, Pattern.CASE_INSENSITIVE);
  }

  /** The first that matches wins, so FLOATING POINT is an integer. */
  static Affinity of(String declared) {
    return Arrays.stream(values())
        .filter(affinity -> affinity.letters.matcher(declared).find())
        .findFirst()
        .orElseThrow();
  }

  static boolean keepsText(ValueType type) {
    return of(type.name()) == TEXT;
  }
}
