package dev.waybill.connectors.sqlserver;

import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Codecs;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.tsql.TsqlTypes;
import dev.waybill.connectors.values.Cells;
import dev.waybill.connectors.values.Texts;
import dev.waybill.connectors.values.ValueText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.ResultSet;
import java.sql.Types;

/** How values are fetched and bound. Dates go as text, which knows no zone and no calendar. */
final class SqlServerCodecs {
  private SqlServerCodecs() {}

  static Codec of(ValueType type, String collation) {
    Codec standard = Codecs.standard(type.kind());
    String family = TsqlTypes.family(type);
    return switch (type.kind()) {
      case DECIMAL -> TsqlTypes.decimalCodec(type);
      case TEXT, PADDED_TEXT -> text(type, collation);
      case UUID -> casting(standard, family);
      case BYTES ->
          family.startsWith("geo")
              ? casting(standard, family).selecting(sql -> "cast(" + sql + " as varbinary(max))")
              : standard;
      case DATE, TIME, TIMESTAMP, INSTANT ->
          Codecs.asText(type.kind())
              .selecting(sql -> "convert(varchar(40), " + sql + ", 121)")
              .writing(
                  "cast(? as " + family + ")",
                  (statement, parameter, row, cell) ->
                      statement.setString(parameter, timeText(row, cell, type.kind())),
                  Types.VARCHAR);
      default -> standard;
    };
  }

  private static Codec casting(Codec codec, String type) {
    return codec.writing("cast(? as " + type + ")", codec.writer(), codec.nullType());
  }

  /** With a T, the server reads it alike under every DATEFORMAT. */
  static String timeText(Row row, int cell, Kind kind) {
    return ValueText.of(row, cell, kind).replace(' ', 'T') + (kind == Kind.INSTANT ? ":00" : "");
  }

  /**
   * Text is fetched as its UTF-16 bytes, since the driver would give U+FFFD for half a surrogate
   * pair and for a byte that Java's code page lacks.
   */
  private static Codec text(ValueType type, String collation) {
    boolean small = type.isLimited() && type.precision() <= SqlServerTypes.MOST_UNITS;
    String fetched =
        small ? " as nvarchar(4000)) as varbinary(8000))" : " as nvarchar(max)) as varbinary(max))";
    String placeholder =
        switch (TsqlTypes.family(type)) {
          // Beside a Unicode parameter, the column would be scanned, and in another order than its
          // index's.
          case "char", "varchar" ->
              type.isLimited() ? "cast(? collate " + collation + " as varchar(8000))" : "?";
          // Style 1 keeps white space.
          case "xml" -> "convert(xml, ?, 1)";
          case "hierarchyid" -> "cast(? as hierarchyid)";
          default -> "?";
        };
    return new Codec(
        sql -> "cast(cast(" + sql + fetched,
        Codecs.reader(
            ResultSet::getBytes, (bytes, out) -> Cells.addText(units(bytes), type.kind(), out)),
        placeholder,
        (statement, parameter, row, cell) ->
            statement.setString(parameter, Texts.read(row, cell, type.kind())),
        Types.VARCHAR);
  }

  private static String units(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
  }
}
