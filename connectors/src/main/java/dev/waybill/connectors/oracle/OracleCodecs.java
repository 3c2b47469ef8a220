package dev.waybill.connectors.oracle;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Codecs;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Floats;
import dev.waybill.connectors.values.Interval;
import dev.waybill.connectors.values.Texts;
import java.nio.charset.Charset;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.BiFunction;
import java.util.function.Function;
import oracle.jdbc.OraclePreparedStatement;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.DATE;
import oracle.sql.INTERVALDS;
import oracle.sql.INTERVALYM;
import oracle.sql.TIMESTAMP;
import oracle.sql.TIMESTAMPTZ;

/** How each of Oracle's types is fetched and bound. Times go as bytes, past every calendar. */
record OracleCodecs(OracleServer server, StoredBytes stored, String side) {
  private static final char REPLACEMENT = '\uFFFD';

  Codec of(ValueType type) {
    Kind kind = type.kind();
    Codec standard = Codecs.standard(kind);
    return switch (OracleTypes.base(type)) {
      // The driver's setFloat and setDouble bind a NUMBER, which has less range and no NaN.
      case "binary_float" ->
          binding(
              standard,
              (row, cell) -> new BINARY_FLOAT((float) Floats.read(row, cell)),
              oracle.jdbc.OracleTypes.BINARY_FLOAT);
      case "binary_double" ->
          binding(
              standard,
              (row, cell) -> new BINARY_DOUBLE(Floats.read(row, cell)),
              oracle.jdbc.OracleTypes.BINARY_DOUBLE);
      case "varchar2", "varchar" -> standard.reading(text(kind));
      case "char" -> standard.reading(text(kind)).writing(OracleCodecs::bindPadded);
      case "nchar" -> national(standard.writing(OracleCodecs::bindPadded));
      case "nvarchar2" -> national(standard);
      // In a Unicode database a CLOB is stored as UTF-16, which is not decoded.
      case "clob" ->
          server.isUnicode() ? Lobs.text(kind) : Lobs.text(kind).reading(largeText(Lobs::readText));
      case "long" -> standard.reading(largeText(ResultSet::getString));
      case "nclob" -> national(Lobs.text(kind));
      case "blob" -> Lobs.bytes();
      // As objects, these two would need further jars.
      case "xmltype" ->
          Lobs.text(kind)
              .selecting(column -> "xmlserialize(content " + column + " as clob)")
              .writing("xmlparse(content to_clob(?))", Lobs.text(kind).writer(), Types.VARCHAR);
      case "json" ->
          Lobs.text(kind).selecting(column -> "json_serialize(" + column + " returning clob)");
      case "date" -> moment(standard, DATE::new, TimeBytes.DATE_BYTES, Types.DATE);
      case "timestamp" -> moment(standard, TIMESTAMP::new, 11, Types.TIMESTAMP);
      case "timestamp with time zone", "timestamp with local time zone" ->
          moment(standard, TIMESTAMPTZ::new, 13, oracle.jdbc.OracleTypes.TIMESTAMPTZ)
              .selecting(column -> "sys_extract_utc(" + column + ")");
      case "interval year to month" ->
          binding(
                  standard,
                  (row, cell) -> new INTERVALYM(TimeBytes.months(Interval.read(row, cell))),
                  oracle.jdbc.OracleTypes.INTERVALYM)
              .reading(Codecs.reader(stored, TimeBytes::appendMonths));
      case "interval day to second" ->
          binding(
                  standard,
                  (row, cell) -> new INTERVALDS(TimeBytes.days(Interval.read(row, cell))),
                  oracle.jdbc.OracleTypes.INTERVALDS)
              .reading(Codecs.reader(stored, TimeBytes::appendDays));
      default ->
          kind.isNumber()
              ? standard.reading(
                  Codecs.reader(stored, (bytes, out) -> NumberBytes.append(bytes, type, out)))
              : standard;
    };
  }

  private Codec moment(Codec standard, Function<byte[], Object> datum, int length, int nullType) {
    return binding(
            standard,
            (row, cell) ->
                datum.apply(TimeBytes.timestamp(CellValues.timestamp(row, cell), length)),
            nullType)
        .reading(Codecs.reader(stored, TimeBytes::appendTimestamp));
  }

  private static Codec binding(Codec codec, BiFunction<Row, Integer, Object> datum, int nullType) {
    return codec.writing(
        "?",
        (statement, parameter, row, cell) -> statement.setObject(parameter, datum.apply(row, cell)),
        nullType);
  }

  /** The driver puts U+FFFD for bytes that are no text, so the stored bytes say if it is meant. */
  private Codec.Reader text(Kind kind) {
    return (result, column, out) -> {
      String text = result.getString(column);
      if (text == null) {
        out.addNull();
        return;
      }
      if (text.indexOf(REPLACEMENT) >= 0) {
        byte[] bytes = requireNonNull(StoredBytes.DATUM.get(result, column));
        if (!server.isUnicode()
            || !Arrays.equals(bytes, text.getBytes(Charset.forName(server.charset())))) {
          out.addMisfit(Misfit.UNDECODABLE, "\\x" + HexFormat.of().formatHex(bytes));
          return;
        }
      }
      Cells.addText(text, kind, out);
    };
  }

  /** Its stored bytes are out of reach. The misfit names its side, since they may differ. */
  private Codec.Reader largeText(Codecs.Getter<String> getter) {
    return Codecs.reader(
        getter,
        (text, out) -> {
          if (text.indexOf(REPLACEMENT) >= 0) {
            out.addMisfit(Misfit.UNDECODABLE, text + " (as the " + side + " shows it)");
          } else {
            Cells.addText(text, Kind.TEXT, out);
          }
        });
  }

  /** Only a fixed-width parameter is compared as if padded. An empty one would be NULL. */
  private static void bindPadded(PreparedStatement statement, int parameter, Row row, int cell)
      throws SQLException {
    String text = Texts.read(row, cell, Kind.PADDED_TEXT);
    statement
        .unwrap(OraclePreparedStatement.class)
        .setFixedCHAR(parameter, text.isEmpty() ? " " : text);
  }

  /** Or the text would pass through the database's character set. */
  private static Codec national(Codec codec) {
    return codec.writing(
        "?",
        (statement, parameter, row, cell) -> {
          statement
              .unwrap(OraclePreparedStatement.class)
              .setFormOfUse(parameter, OraclePreparedStatement.FORM_NCHAR);
          codec.writer().write(statement, parameter, row, cell);
        },
        Types.NVARCHAR);
  }
}
