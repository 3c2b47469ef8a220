package dev.waybill.connectors.oracle;

import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.Interval;
import dev.waybill.connectors.values.Times;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** The values that Oracle's types alone would round, regroup or mistake. */
final class OracleGaps {
  private OracleGaps() {}

  /** A NUMBER has 20 pairs of digits, from 1e-130 to below 1e126. A FLOAT has fewer digits. */
  record BeyondNumber(int digits) implements Gap {
    @Override
    public boolean concerns(Kind kind) {
      return kind == Kind.DECIMAL;
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      if (!Decimals.isFinite(row, cell)
          || (4 * Decimals.digits(row, cell) <= digits
              && Math.abs(Decimals.weight(row, cell)) < 30)) {
        return false;
      }
      BigDecimal value = CellValues.decimal(row, cell).stripTrailingZeros();
      int highest = value.precision() - value.scale() - 1;
      int pairs = Math.floorDiv(highest, 2) - Math.floorDiv(-value.scale(), 2) + 1;
      return value.precision() > digits || pairs > 20 || highest > 125 || highest < -130;
    }

    @Override
    public String reason() {
      return "has more digits than the type keeps";
    }
  }

  /**
   * The ten days that the Gregorian reform left out, and leap days BC, which fall in other years.
   */
  record SkippedDays() implements Gap {
    private static final long REFORM =
        Times.days(LocalDate.of(1582, 10, 15)) * Times.MICROS_PER_DAY;

    @Override
    public boolean concerns(Kind kind) {
      return kind == Kind.TIMESTAMP || kind == Kind.INSTANT;
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      long micros = row.int64(cell);
      if (micros >= REFORM || micros == Long.MIN_VALUE) {
        return false;
      }
      LocalDateTime time = CellValues.timestamp(row, cell);
      return micros >= REFORM - 10 * Times.MICROS_PER_DAY
          || (time.getYear() < 1 && time.getMonthValue() == 2 && time.getDayOfMonth() == 29);
    }

    @Override
    public String reason() {
      return "is a day that Oracle's calendar lacks";
    }
  }

  /** All but whole months, with so many digits of years. */
  record BeyondMonths(int digits) implements Gap {
    @Override
    public boolean concerns(Kind kind) {
      return kind == Kind.INTERVAL;
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      Interval span = Interval.read(row, cell);
      return span.days() != 0
          || span.micros() != 0
          || span.nanos() != 0
          || Math.abs(span.months() / 12) >= Math.pow(10, digits);
    }

    @Override
    public String reason() {
      return "is not a span of months that the column holds";
    }
  }

  /** All but so many digits of days, with less than a day's time of the same sign. */
  record BeyondDays(int digits) implements Gap {
    @Override
    public boolean concerns(Kind kind) {
      return kind == Kind.INTERVAL;
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      Interval span = Interval.read(row, cell);
      return span.months() != 0
          || Math.abs((long) span.days()) >= Math.pow(10, digits)
          || span.micros() / Times.MICROS_PER_DAY != 0
          || Integer.signum(span.days())
                  * Long.signum(span.micros() == 0 ? span.nanos() : span.micros())
              < 0;
    }

    @Override
    public String reason() {
      return "is not a span of days and hours that the column holds";
    }
  }
}
