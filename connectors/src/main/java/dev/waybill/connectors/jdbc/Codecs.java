package dev.waybill.connectors.jdbc;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Floats;
import dev.waybill.connectors.values.Integers;
import dev.waybill.connectors.values.Texts;
import dev.waybill.connectors.values.ValueText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The codecs of a driver that keeps to JDBC 4.2. No value passes through the JVM's time zone. */
public final class Codecs {
  private Codecs() {}

  /** Fetches a value that may be null. */
  public interface Getter<T> {
    @Nullable T get(ResultSet result, int column) throws SQLException;
  }

  public static <T> Codec.Reader reader(Getter<T> getter, BiConsumer<T, RowBuffer> adder) {
    return (result, column, out) -> {
      T value = getter.get(result, column);
      if (value == null) {
        out.addNull();
      } else {
        adder.accept(value, out);
      }
    };
  }

  /** Fetches and binds any kind as its text. */
  public static Codec asText(Kind kind) {
    return codec(
        reader(ResultSet::getString, (text, out) -> addText(text, kind, out)),
        (statement, parameter, row, cell) ->
            statement.setString(parameter, ValueText.of(row, cell, kind)),
        Types.VARCHAR);
  }

  private static void addText(String text, Kind kind, RowBuffer out) {
    if (Texts.includes(kind)) {
      Cells.addText(text, kind, out);
    } else {
      Cells.addParsed(text, kind, out);
    }
  }

  public static Codec standard(Kind kind) {
    return switch (kind) {
      case BOOLEAN ->
          codec(
              reader(
                  (result, column) -> orNull(result.getBoolean(column), result), Cells::addBoolean),
              (statement, parameter, row, cell) ->
                  statement.setBoolean(parameter, Integers.read(row, cell) != 0),
              Types.BOOLEAN);
      case INT16, INT32, INT64 ->
          codec(
              (result, column, out) -> {
                long value = result.getLong(column);
                if (value == 0 && result.wasNull()) {
                  out.addNull();
                } else {
                  Cells.addInteger(value, kind, out);
                }
              },
              (statement, parameter, row, cell) ->
                  statement.setLong(parameter, Integers.read(row, cell)),
              Types.BIGINT);
      case FLOAT32 ->
          codec(
              reader((result, column) -> orNull(result.getFloat(column), result), Cells::addFloat),
              (statement, parameter, row, cell) ->
                  statement.setFloat(parameter, (float) Floats.read(row, cell)),
              Types.REAL);
      case FLOAT64 ->
          codec(
              reader(
                  (result, column) -> orNull(result.getDouble(column), result), Cells::addDouble),
              (statement, parameter, row, cell) ->
                  statement.setDouble(parameter, Floats.read(row, cell)),
              Types.DOUBLE);
      case DECIMAL ->
          codec(
              reader(ResultSet::getBigDecimal, Cells::addDecimal),
              (statement, parameter, row, cell) ->
                  statement.setBigDecimal(parameter, CellValues.decimal(row, cell)),
              Types.DECIMAL);
      case BYTES ->
          codec(
              (result, column, out) -> out.addCell(result.getBytes(column)),
              (statement, parameter, row, cell) ->
                  statement.setBytes(parameter, CellValues.bytes(row, cell)),
              Types.VARBINARY);
      case DATE -> temporal(LocalDate.class, Cells::addDate, CellValues::date, Types.DATE);
      case TIME -> temporal(LocalTime.class, Cells::addTime, CellValues::time, Types.TIME);
      case TIMESTAMP ->
          temporal(
              LocalDateTime.class, Cells::addTimestamp, CellValues::timestamp, Types.TIMESTAMP);
      case INSTANT ->
          temporal(
              OffsetDateTime.class,
              (time, out) -> Cells.addInstant(time.toInstant(), out),
              CellValues::instant,
              Types.TIMESTAMP_WITH_TIMEZONE);
      case TEXT, PADDED_TEXT, JSON, JSONB, NATIVE_TEXT, UUID, INTERVAL -> asText(kind);
      case NATIVE, UNMAPPED ->
          throw new IllegalArgumentException("No codec has cells of kind " + kind);
    };
  }

  private static <T> @Nullable T orNull(T value, ResultSet result) throws SQLException {
    return result.wasNull() ? null : value;
  }

  private static <T> Codec temporal(
      Class<T> type,
      BiConsumer<T, RowBuffer> adder,
      BiFunction<Row, Integer, T> value,
      int nullType) {
    return codec(
        reader((result, column) -> result.getObject(column, type), adder),
        (statement, parameter, row, cell) -> statement.setObject(parameter, value.apply(row, cell)),
        nullType);
  }

  private static Codec codec(Codec.Reader reader, Codec.Writer writer, int nullType) {
    return new Codec(UnaryOperator.identity(), reader, "?", writer, nullType);
  }
}
