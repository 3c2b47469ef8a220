package dev.waybill.connectors.sqlserver;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.tsql.TsqlTypes;
import dev.waybill.connectors.values.Gaps;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * SQL Server's table of types. The name of a text type ends in its collation.
 *
 * @param codePages by collation, in lower case
 * @param usualCollation the database's
 */
record SqlServerTypes(Map<String, Integer> codePages, String usualCollation) {
  static final int MOST_UNITS = 4000;
  static final int MOST_BYTES = 8000;
  private static final int KEY_BYTES = 900;
  private static final int WIDEST_PADDED = 255;
  private static final int FINEST = 7;
  private static final int TWO_TICKS = 7;
  private static final String EXACT = " collate Latin1_General_100_BIN2";
  private static final Pattern COLLATION = Pattern.compile("(?i)\\s+collate\\s+(\\w+)\\s*$");

  static Map<String, Integer> codePages(Connection connection) throws SQLException {
    Map<String, Integer> pages = new HashMap<>();
    Jdbc.each(
        connection,
        "select c.name, cast(collationproperty(c.name, 'CodePage') as int) from sys.fn_helpcollations() c",
        row -> pages.put(row.getString(1).toLowerCase(Locale.ROOT), row.getInt(2)));
    return pages;
  }

  String collation(String declared) {
    Matcher named = COLLATION.matcher(declared);
    return named.find() ? named.group(1) : usualCollation;
  }

  ValueType type(String declared) {
    DeclaredType type = DeclaredType.parse(declared);
    int length = type.number(0, ValueType.UNLIMITED);
    return switch (type.words().replaceFirst(" collate \\w+$", "")) {
      case "float" ->
          TsqlTypes.floating(type, type.number(0, 53) > 24 ? Kind.FLOAT64 : Kind.FLOAT32);
      case "nchar" -> text(type, Kind.PADDED_TEXT, 2, "UTF-16LE");
      case "nvarchar", "ntext" -> text(type, Kind.TEXT, 2, "UTF-16LE");
      case "char" -> inCodePage(type, Kind.PADDED_TEXT);
      case "varchar", "text" -> inCodePage(type, Kind.TEXT);
      case "xml", "hierarchyid" -> type.as(Kind.TEXT);
      case "binary" -> TsqlTypes.binary(type, type.number(0, 1));
      case "varbinary" ->
          length < 0
              ? type.as(Kind.BYTES)
              : type.as(Kind.BYTES).without(new Gaps.LongerThan(length));
      case "image", "geography", "geometry" -> type.as(Kind.BYTES);
      // A copy of a rowversion must take the values that it is given.
      case "timestamp", "rowversion" -> type("binary(8)");
      case "uniqueidentifier" -> type.as(Kind.UUID);
      case "time" -> type.sized(Kind.TIME, FINEST);
      case "datetime2" ->
          type.sized(Kind.TIMESTAMP, FINEST).without(TsqlTypes.OUTSIDE_THE_CALENDAR);
      case "datetimeoffset" ->
          type.sized(Kind.INSTANT, FINEST).without(TsqlTypes.OUTSIDE_THE_CALENDAR);
      default -> TsqlTypes.type(type, TWO_TICKS);
    };
  }

  /** A length counts bytes or UTF-16 units, so it is only the most characters that can fit. */
  private static ValueType text(DeclaredType type, Kind kind, int unitBytes, String charset) {
    ValueType text = type.sized(kind, ValueType.UNLIMITED);
    return text.isLimited()
        ? text.without(new Gaps.LongerThan((long) unitBytes * text.precision(), charset))
        : text;
  }

  /** The server stores a question mark, or a look-alike, for what the code page lacks. */
  private ValueType inCodePage(DeclaredType type, Kind kind) {
    int page = codePages.getOrDefault(collation(type.text()).toLowerCase(Locale.ROOT), 0);
    String charset =
        switch (page) {
          case 65001 -> "UTF-8";
          case 437, 850 -> "IBM" + page;
          case 874, 932, 936, 949, 950 -> "MS" + page;
          default -> page >= 1250 && page <= 1258 ? "windows-" + page : "US-ASCII";
        };
    return text(type, kind, 1, charset).without(new Gaps.OutsideCharset(charset));
  }

  static String declare(ValueType source, boolean indexed) {
    int digits = Math.min(FINEST, source.fractionDigits());
    return switch (source.kind()) {
      case BOOLEAN -> "bit";
      case INT16, INT32, INT64, FLOAT32, FLOAT64, DECIMAL -> TsqlTypes.declareNumber(source);
      case BYTES -> "varbinary(" + length(TsqlTypes.mostBytes(source), 1, indexed) + ")";
      case UUID -> "uniqueidentifier";
      case DATE -> "date";
      case TIME -> Gaps.exceedsADay(source) ? "nvarchar(40)" + EXACT : "time(" + digits + ")";
      case TIMESTAMP -> "datetime2(" + digits + ")";
      case INSTANT -> "datetimeoffset(" + digits + ")";
      default -> declareText(source, indexed) + EXACT;
    };
  }

  /** A character may take two units. */
  private static String declareText(ValueType source, boolean indexed) {
    boolean limited = source.kind().isText() && source.isLimited();
    if (limited && source.kind() == Kind.PADDED_TEXT && source.precision() <= WIDEST_PADDED) {
      return "nchar(" + Math.max(1, source.precision()) + ")";
    }
    return "nvarchar("
        + length(limited ? 2L * source.precision() : Long.MAX_VALUE, 2, indexed)
        + ")";
  }

  private static String length(long units, int unitBytes, boolean indexed) {
    long length = Math.max(1, indexed ? Math.min(units, KEY_BYTES / unitBytes) : units);
    return length > MOST_BYTES / unitBytes ? "max" : Long.toString(length);
  }
}
