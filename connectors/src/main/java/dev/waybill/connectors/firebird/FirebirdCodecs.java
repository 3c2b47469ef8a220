package dev.waybill.connectors.firebird;

import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Codecs;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.CellValues;
import dev.waybill.connectors.values.ValueText;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Fetches and binds Firebird's values. Text travels as its stored bytes. */
record FirebirdCodecs(FirebirdTypes types) {
  static final String SPELLED_OUT = "varchar(80) character set ascii";
  private static final String AS_TEXT = "cast(%s as " + SPELLED_OUT + ")";

  /**
   * A cast alone gives the same blob, which the server converts as it is opened. Appending makes a
   * new one.
   */
  private static final String RAW_BLOB =
      "(cast(%s as blob sub_type text character set octets) || x'')";

  /** It does nothing to a column, but a query's blob is only taken to be UTF8. */
  private static final String UTF8_BLOB = "cast(%s as " + FirebirdDdl.LONG_TEXT + ")";

  Codec of(ValueType type) {
    Optional<Storage> storage = types.storage(type.name());
    if (storage.isPresent()) {
      return stored(storage.get(), type);
    }
    // As text, a DECFLOAT keeps NaN and the infinities, and a time keeps the name of its zone.
    if (type.kind() == Kind.NATIVE_TEXT || (type.kind() == Kind.DECIMAL && !type.isLimited())) {
      Codec text = Codecs.asText(type.kind()).selecting(AS_TEXT::formatted);
      return type.kind() == Kind.DECIMAL
          ? text.writing(AS_TEXT.formatted("?"), FirebirdCodecs::writeDecimalFloat, Types.VARCHAR)
          : text.writing(AS_TEXT.formatted("?"), text.writer(), Types.VARCHAR);
    }
    Codec standard = Codecs.standard(type.kind());
    // A double of dialect 1 may have a scale, to which Jaybird would round it.
    return type.kind() == Kind.FLOAT64
        ? standard.selecting("cast(%s as double precision)"::formatted)
        : standard;
  }

  /** With an exponent where it saves zeros, of which there may be thousands. */
  private static void writeDecimalFloat(
      PreparedStatement statement, int parameter, Row row, int cell) throws SQLException {
    String text = ValueText.of(row, cell, Kind.DECIMAL);
    statement.setString(
        parameter,
        text != null && text.length() > 34
            ? new BigDecimal(text).stripTrailingZeros().toString()
            : text);
  }

  private static Codec stored(Storage storage, ValueType type) {
    String raw = storage.isBlob() ? "blob sub_type binary" : Storage.rawVarchar(storage.bytes());
    UnaryOperator<String> cast = sql -> "cast(" + sql + " as " + raw + ")";
    if (storage.isBinary()) {
      return Codecs.standard(Kind.BYTES);
    }
    CharacterSet set = storage.characterSet();
    UnaryOperator<String> select = storage.passesUnchanged() ? UnaryOperator.identity() : cast;
    if (storage.isBlob()) {
      select = (storage.passesUnchanged() ? UTF8_BLOB : RAW_BLOB)::formatted;
    }
    return new Codec(
        select,
        Codecs.reader(ResultSet::getBytes, (stored, out) -> addText(stored, set, type, out)),
        storage.passesUnchanged() && storage.isBlob() ? "?" : cast.apply("?"),
        (statement, parameter, row, cell) ->
            statement.setBytes(parameter, set.encode(CellValues.bytes(row, cell))),
        Types.VARBINARY);
  }

  /** A CHAR comes padded to its bytes, which may be four times its characters. */
  private static void addText(byte[] stored, CharacterSet set, ValueType type, RowBuffer out) {
    int length = stored.length;
    while (type.kind() == Kind.PADDED_TEXT && length > 0 && stored[length - 1] == ' ') {
      length--;
    }
    set.decode(stored, length, type.kind(), out);
  }
}
