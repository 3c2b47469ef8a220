package dev.waybill.connectors.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Codecs;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Decimals;
import dev.waybill.connectors.values.ValueText;
import java.nio.charset.Charset;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/**
 * Binds each value in the storage class that its column keeps, so that affinity has nothing to do.
 */
final class CellWriters {
  /** Up to here, a double holds each power of 10000 exactly. */
  private static final double[] POWERS = {1, 1e4, 1e8, 1e12, 1e16, 1e20};

  private static final int EXACT_DIGITS = 3;

  private CellWriters() {}

  static Codec.Writer of(ValueType type, Charset encoding) {
    Kind kind = type.kind();
    return switch (kind) {
      case BOOLEAN, INT16, INT32, INT64 -> Codecs.standard(Kind.INT64).writer();
      case FLOAT32, FLOAT64 -> Codecs.standard(Kind.FLOAT64).writer();
      case BYTES -> Codecs.standard(kind).writer();
      case DECIMAL -> Affinity.keepsText(type) ? Codecs.asText(kind).writer() : CellWriters::number;
      case INSTANT ->
          (statement, parameter, row, cell) ->
              statement.setString(parameter, withFullOffset(ValueText.of(row, cell, kind)));
      default ->
          encoding.equals(UTF_8)
              ? Codecs.asText(kind).writer()
              : (statement, parameter, row, cell) ->
                  statement.setString(parameter, survivingUtf16(ValueText.of(row, cell, kind)));
    };
  }

  /** SQLite's date functions read no offset without minutes. */
  static String withFullOffset(String instant) {
    return instant.replace("+00", "+00:00");
  }

  private static String survivingUtf16(String text) throws SQLException {
    if (text.indexOf(0xFFFE) >= 0 || text.indexOf(0xFFFF) >= 0) {
      throw new SQLException(
          "a UTF-16 database would replace the characters U+FFFE and U+FFFF", "22021");
    }
    return text;
  }

  private static void number(PreparedStatement statement, int parameter, Row row, int cell)
      throws SQLException {
    if (Decimals.isLong(row, cell)) {
      statement.setLong(parameter, Decimals.toLong(row, cell));
    } else {
      statement.setDouble(parameter, nearestDouble(row, cell));
    }
  }

  /** For a decimal cell. A quotient of two exact doubles is rounded correctly. */
  static double nearestDouble(Row row, int cell) {
    int digits = Decimals.digits(row, cell);
    int places = digits - 1 - Decimals.weight(row, cell);
    if (!Decimals.isFinite(row, cell)
        || digits > EXACT_DIGITS
        || places < 0
        || places >= POWERS.length) {
      return Double.parseDouble(ValueText.of(row, cell, Kind.DECIMAL));
    }
    double whole = 0;
    for (int index = 0; index < digits; index++) {
      whole = whole * POWERS[1] + Decimals.digit(row, cell, index);
    }
    return (Decimals.sign(row, cell) == 0 ? whole : -whole) / POWERS[places];
  }
}
