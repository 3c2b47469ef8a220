package dev.waybill.connectors.firebird;

import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Decimals;
import java.math.BigDecimal;

/** As a gap, the decimals that a DECFLOAT of so many digits would round. */
record DecimalFloat(int digits) implements Gap {
  @Override
  public boolean concerns(Kind kind) {
    return kind == Kind.DECIMAL;
  }

  @Override
  public boolean swallows(Row row, int cell, Kind kind) {
    if (!Decimals.isFinite(row, cell)) {
      return false;
    }
    BigDecimal value = CellValues.decimal(row, cell).stripTrailingZeros();
    int largestExponent = digits == 16 ? 384 : 6144;
    return value.precision() > digits
        || value.precision() - 1 - value.scale() > largestExponent
        || value.scale() > largestExponent + digits - 2;
  }

  @Override
  public String reason() {
    return "has more digits than the column keeps";
  }
}
