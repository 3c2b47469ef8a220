package dev.waybill.connectors.tsql;

import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Floats;
import dev.waybill.connectors.values.Gaps;
import java.math.BigDecimal;

/** The gaps of the types that both engines have. */
public final class TsqlGaps {
  private TsqlGaps() {}

  /** All but the decimals from one to another. */
  public record Beyond(BigDecimal least, BigDecimal most) implements Gap {
    public Beyond(String least, String most) {
      this(new BigDecimal(least), new BigDecimal(most));
    }

    @Override
    public boolean concerns(Kind kind) {
      return kind == Kind.DECIMAL;
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      if (Gaps.Plain.NOT_FINITE.swallows(row, cell, kind)) {
        return true;
      }
      BigDecimal value = CellValues.decimal(row, cell);
      return value.compareTo(least) < 0 || value.compareTo(most) > 0;
    }

    @Override
    public String reason() {
      return "is out of range";
    }
  }

  /**
   * Times between the ticks of 1/300 s, which the server would round.
   *
   * @param twoTicks the milliseconds that the engine shows for two ticks: 6 or 7
   */
  record BetweenTicks(int twoTicks) implements Gap {
    @Override
    public boolean concerns(Kind kind) {
      return kind.isTime();
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      int micros = Math.floorMod(row.int64(cell), 10_000);
      return micros != 0 && micros != 3000 && micros != twoTicks * 1000;
    }

    @Override
    public String reason() {
      return "lies between two ticks of 1/300 of a second";
    }
  }

  /** Values that a server would round or refuse. */
  enum Plain implements Gap {
    SECONDS("is not a whole minute"),
    SUBNORMAL("is too close to zero");

    private final String reason;

    Plain(String reason) {
      this.reason = reason;
    }

    @Override
    public boolean concerns(Kind kind) {
      return this == SECONDS ? kind.isTime() : Floats.includes(kind);
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      if (this == SECONDS) {
        return row.int64(cell) % 60_000_000 != 0;
      }
      double size = Math.abs(Floats.read(row, cell));
      return size != 0 && size < (kind == Kind.FLOAT32 ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    }

    @Override
    public String reason() {
      return reason;
    }
  }
}
