package dev.waybill.connectors.proof;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Times;
import dev.waybill.connectors.values.ValueText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** How far two values are apart: numbers by their difference, dates and times in seconds. */
public final class Tolerance {
  private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);
  private static final int MICROSECOND_DIGITS = 6;

  private Tolerance() {}

  public static boolean suits(Comparison column) {
    Kind source = column.source().type().kind();
    Kind target = column.target().type().kind();
    return (source.isNumber() && target.isNumber()) || (source.isTime() && target.isTime());
  }

  /** Those of the differing columns that no tolerance covers. */
  static List<Integer> exceeded(TablePair pair, Row source, Row target, List<Integer> columns) {
    if (pair.tolerances().isEmpty()) {
      return columns;
    }
    return columns.stream().filter(cell -> !covers(pair, source, target, cell)).toList();
  }

  private static boolean covers(TablePair pair, Row source, Row target, int cell) {
    Comparison column = pair.columns().get(cell);
    BigDecimal allowed = pair.tolerances().get(column.source().name());
    if (allowed == null) {
      return false;
    }
    Optional<BigDecimal> from = magnitude(source, cell, column.source().type());
    Optional<BigDecimal> to = magnitude(target, cell, column.target().type());
    return from.isPresent()
        && to.isPresent()
        && from.get().subtract(to.get()).abs().compareTo(allowed) <= 0;
  }

  /** Empty for NULL, NaN and the infinities, which are near nothing. */
  public static Optional<BigDecimal> magnitude(Row row, int cell, ValueType type) {
    if (!row.hasValue(cell)) {
      return Optional.empty();
    }
    String text = requireNonNull(ValueText.of(row, cell, type));
    if (text.equals("NaN") || text.endsWith("nfinity")) {
      return Optional.empty();
    }
    return switch (type.kind()) {
      case DATE -> Optional.of(BigDecimal.valueOf(row.int32(cell)).multiply(SECONDS_PER_DAY));
      case TIME, TIMESTAMP, INSTANT ->
          Optional.of(
              BigDecimal.valueOf(row.int64(cell), MICROSECOND_DIGITS)
                  .add(
                      Times.nanos(row, cell) == 0
                          ? BigDecimal.ZERO
                          : BigDecimal.valueOf(Times.nanos(row, cell), 9)));
      case INT16, INT32, INT64, FLOAT32, FLOAT64, DECIMAL -> Optional.of(new BigDecimal(text));
      default -> Optional.empty();
    };
  }
}
