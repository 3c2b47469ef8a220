package dev.waybill.connectors.sqlite;

import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Floats;
import dev.waybill.connectors.values.Texts;
import java.util.regex.Pattern;

/** Values that SQLite would store as something else, without a word. */
enum SqliteGap implements Gap {
  NOT_A_NUMBER("would be stored as NULL"),
  /** A column with numeric affinity keeps a decimal as an integer or a double. */
  BEYOND_A_DOUBLE("would be stored as the nearest float"),
  /** A column with numeric affinity turns such text into a number. */
  LOOKS_NUMERIC("would be stored as a number"),
  /** Numbers and bytes reach a column of no known type as text, and would stay text. */
  AMBIGUOUS("may not be text, and the column has no type that says so");

  private static final Pattern NUMBER =
      Pattern.compile("\\s*+[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?\\s*+");
  private static final Pattern OTHER_THAN_TEXT =
      Pattern.compile(NUMBER + "|\\\\x\\p{XDigit}*+|-?Infinity");

  /** Three base-10000 digits are fewer than the 15 figures that a double keeps. */
  private static final int SAFE_DIGITS = 3;

  private static final int SAFE_WEIGHT = 70;

  private final String reason;

  SqliteGap(String reason) {
    this.reason = reason;
  }

  @Override
  public boolean concerns(Kind kind) {
    return switch (this) {
      case NOT_A_NUMBER -> Floats.includes(kind);
      case BEYOND_A_DOUBLE -> kind == Kind.DECIMAL;
      case LOOKS_NUMERIC, AMBIGUOUS -> Texts.includes(kind);
    };
  }

  @Override
  public boolean swallows(Row row, int cell, Kind kind) {
    return switch (this) {
      case NOT_A_NUMBER -> Double.isNaN(Floats.read(row, cell));
      case BEYOND_A_DOUBLE -> !survives(row, cell);
      case LOOKS_NUMERIC -> NUMBER.matcher(Texts.read(row, cell, kind)).matches();
      case AMBIGUOUS -> OTHER_THAN_TEXT.matcher(Texts.read(row, cell, kind)).matches();
    };
  }

  private static boolean survives(Row row, int cell) {
    if (!Decimals.isFinite(row, cell)) {
      return !Double.isNaN(CellWriters.nearestDouble(row, cell));
    }
    if (Decimals.isLong(row, cell)
        || (Decimals.digits(row, cell) <= SAFE_DIGITS
            && Math.abs(Decimals.weight(row, cell)) <= SAFE_WEIGHT)) {
      return true;
    }
    double nearest = CellWriters.nearestDouble(row, cell);
    return Double.isFinite(nearest)
        && Floats.shortest(nearest, Kind.FLOAT64).compareTo(CellValues.decimal(row, cell)) == 0;
  }

  @Override
  public String reason() {
    return reason;
  }
}
