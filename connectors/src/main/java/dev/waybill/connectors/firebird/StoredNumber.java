package dev.waybill.connectors.firebird;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Gaps;

/**
 * A NUMERIC or DECIMAL is a scaled integer, and takes whatever that integer can hold, whatever its
 * declared digits. As a gap, this is all that lies beyond the integer.
 */
record StoredNumber(int bits, int scale) implements Gap {
  static StoredNumber of(DeclaredType declared) {
    int digits = declared.number(0, 9);
    boolean small = digits <= 4 && declared.words().equals("numeric");
    return new StoredNumber(
        small ? 16 : digits <= 9 ? 32 : digits <= 18 ? 64 : 128, declared.number(1, 0));
  }

  /** Those of the integer's largest value. */
  int digits() {
    return switch (bits) {
      case 16 -> 5;
      case 32 -> 10;
      case 64 -> 19;
      default -> 39;
    };
  }

  ValueType type(String name) {
    return ValueType.of(Kind.DECIMAL, digits(), scale, name).without(Gaps.Plain.NOT_FINITE, this);
  }

  @Override
  public boolean concerns(Kind kind) {
    return kind == Kind.DECIMAL;
  }

  @Override
  public boolean swallows(Row row, int cell, Kind kind) {
    return Decimals.isFinite(row, cell)
        && !Decimals.fits(row, cell, digits() - 1 - scale, scale)
        && CellValues.decimal(row, cell).movePointRight(scale).toBigInteger().bitLength() >= bits;
  }

  @Override
  public String reason() {
    return "is out of range";
  }
}
