package dev.waybill.connectors.values;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;

/** Cells as Java's values. A cell must be finite, and neither NULL nor a misfit. */
public final class CellValues {
  private CellValues() {}

  /** Whether a cell is neither an infinity nor NaN, of a kind whose Java class has none. */
  public static boolean isFinite(Row row, int cell, Kind kind) {
    return switch (kind) {
      case DECIMAL -> Decimals.isFinite(row, cell);
      case DATE -> Times.isDateDay(row.int32(cell));
      case TIMESTAMP, INSTANT -> !Times.isInfinite(row.int64(cell));
      default -> true;
    };
  }

  public static BigDecimal decimal(Row row, int cell) {
    return Decimals.read(row, cell);
  }

  public static byte[] bytes(Row row, int cell) {
    return Arrays.copyOfRange(row.bytes(), row.offset(cell), row.offset(cell) + row.length(cell));
  }

  public static LocalDate date(Row row, int cell) {
    return Times.date(row.int32(cell));
  }

  /** For a time within one day. */
  public static LocalTime time(Row row, int cell) {
    return LocalTime.ofNanoOfDay(row.int64(cell) * 1000 + Times.nanos(row, cell));
  }

  /** A wall clock, or an instant's time in UTC. */
  public static LocalDateTime timestamp(Row row, int cell) {
    long micros = row.int64(cell);
    return Times.date(Math.floorDiv(micros, Times.MICROS_PER_DAY))
        .atTime(
            LocalTime.ofNanoOfDay(
                Math.floorMod(micros, Times.MICROS_PER_DAY) * 1000 + Times.nanos(row, cell)));
  }

  public static OffsetDateTime instant(Row row, int cell) {
    return timestamp(row, cell).atOffset(ZoneOffset.UTC);
  }
}
