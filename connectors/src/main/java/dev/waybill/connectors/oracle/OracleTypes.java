package dev.waybill.connectors.oracle;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Gaps;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Oracle's types: what each holds, and which is chosen for another engine's. */
record OracleTypes(OracleServer server) {
  private static final int MOST_DIGITS = 38;
  private static final int LONGEST_FIXED = 2000;
  private static final int BYTES_PER_CHARACTER = 4;
  private static final int FLOAT_SCALE = -127;
  private static final Pattern SECOND_DIGITS = Pattern.compile("(?i)second\\s*\\((\\d)\\)");

  /** A type's name without its sizes, such as "interval day to second". */
  static String base(ValueType type) {
    return base(type.name());
  }

  private static String base(String declared) {
    return DeclaredType.parse(declared.replaceAll("\\(\\d\\)\\s*$", "")).words();
  }

  /** Whether it is fetched through a locator. */
  static boolean isLob(ValueType type) {
    return base(type).matches("n?clob|blob|xmltype|json");
  }

  static boolean isLong(ValueType type) {
    return base(type).startsWith("long");
  }

  static boolean isLarge(ValueType type) {
    return isLob(type) || isLong(type);
  }

  ValueType type(String text) {
    DeclaredType declared = DeclaredType.parse(text);
    return switch (base(text)) {
      case "number" ->
          declared.arguments().isEmpty()
              ? floating(declared, new OracleGaps.BeyondNumber(40))
              : fixed(declared);
      case "integer", "int", "smallint", "numeric", "decimal" -> fixed(declared);
      case "float" ->
          floating(
              declared,
              new OracleGaps.BeyondNumber((int) Math.ceil(declared.number(0, 126) * 0.30103)));
      case "binary_float" -> declared.as(Kind.FLOAT32).without(Gaps.Plain.NEGATIVE_ZERO);
      case "binary_double" -> declared.as(Kind.FLOAT64).without(Gaps.Plain.NEGATIVE_ZERO);
      case "varchar2", "varchar" ->
          text(declared, Kind.TEXT, server.longestText()).without(Gaps.Plain.EMPTY);
      case "char" -> text(declared, Kind.PADDED_TEXT, LONGEST_FIXED);
      case "nvarchar2" ->
          national(declared.sized(Kind.TEXT, server.longestText())).without(Gaps.Plain.EMPTY);
      case "nchar" -> national(declared.sized(Kind.PADDED_TEXT, 1));
      case "clob" -> inCharacterSet(declared.as(Kind.TEXT));
      case "nclob" -> declared.as(Kind.TEXT);
      case "long" -> inCharacterSet(declared.as(Kind.TEXT)).without(Gaps.Plain.EMPTY);
      case "rowid" -> ValueType.of(Kind.TEXT, 18, text).without(Gaps.Plain.EMPTY);
      case "urowid" -> declared.as(Kind.TEXT).without(Gaps.Plain.EMPTY);
      case "raw" ->
          declared
              .as(Kind.BYTES)
              .without(Gaps.Plain.EMPTY, new Gaps.LongerThan(declared.number(0, LONGEST_FIXED)));
      case "long raw" -> declared.as(Kind.BYTES).without(Gaps.Plain.EMPTY);
      case "blob" -> declared.as(Kind.BYTES);
      case "date" -> dated(ValueType.of(Kind.TIMESTAMP, 0, text));
      case "timestamp" -> dated(declared.sized(Kind.TIMESTAMP, 6));
      case "timestamp with time zone", "timestamp with local time zone" ->
          dated(declared.sized(Kind.INSTANT, 6));
      case "interval year to month" ->
          ValueType.of(Kind.INTERVAL, 0, text)
              .without(new OracleGaps.BeyondMonths(declared.number(0, 2)));
      case "interval day to second" -> days(text);
      case "xmltype" -> new ValueType(Kind.NATIVE_TEXT, ValueType.UNLIMITED, 0, text, "xml", "");
      case "json" -> declared.as(Kind.JSONB);
      case "boolean" -> declared.as(Kind.BOOLEAN);
      default -> declared.as(Kind.UNMAPPED);
    };
  }

  private static ValueType floating(DeclaredType declared, Gap digits) {
    return declared.as(Kind.DECIMAL).without(Gaps.Plain.NOT_FINITE, digits);
  }

  private static ValueType fixed(DeclaredType declared) {
    int digits = declared.number(0, MOST_DIGITS);
    if (declared.number(1, 0) != 0 || digits > 18) {
      return declared.sized(Kind.DECIMAL, MOST_DIGITS).without(Gaps.Plain.NOT_FINITE);
    }
    long most = BigInteger.TEN.pow(digits).longValue() - 1;
    return declared
        .as(digits <= 4 ? Kind.INT16 : digits <= 9 ? Kind.INT32 : Kind.INT64)
        .without(new Gaps.Outside(-most, most));
  }

  /** A length in characters is still bounded by the type's most bytes. */
  private ValueType text(DeclaredType declared, Kind kind, int mostBytes) {
    ValueType type = declared.sized(kind, kind == Kind.TEXT ? mostBytes : 1);
    boolean characters = declared.text().matches("(?i).*\\d\\s*char\\s*\\)");
    return inCharacterSet(type)
        .without(new Gaps.LongerThan(characters ? mostBytes : type.precision(), server.charset()));
  }

  private static ValueType national(ValueType type) {
    return type.without(new Gaps.LongerThan(2L * type.precision(), "UTF-16BE"));
  }

  private ValueType inCharacterSet(ValueType type) {
    return server.isUnicode() ? type : type.without(new Gaps.OutsideCharset(server.charset()));
  }

  private static ValueType dated(ValueType type) {
    return type.without(
        Gaps.outside(LocalDate.of(-4711, 1, 1), LocalDate.of(9999, 12, 31)),
        new OracleGaps.SkippedDays());
  }

  private static ValueType days(String text) {
    Matcher second = SECOND_DIGITS.matcher(text);
    int fraction = second.find() ? Integer.parseInt(second.group(1)) : 6;
    return ValueType.of(Kind.INTERVAL, fraction, text)
        .without(new OracleGaps.BeyondDays(DeclaredType.parse(second.replaceAll("")).number(0, 2)));
  }

  /** No key can be a LOB or carry a time zone. */
  String declare(ValueType source, boolean indexed) {
    String fraction = "(" + source.fractionDigits() + ")";
    return switch (source.kind()) {
      case BOOLEAN -> server.version() >= 23 ? "boolean" : "number(1)";
      case INT16 -> "number(5)";
      case INT32 -> "number(10)";
      case INT64 -> "number(19)";
      case FLOAT32 -> "binary_float";
      case FLOAT64 -> "binary_double";
      case DECIMAL ->
          source.isLimited()
                  && source.precision() <= MOST_DIGITS
                  && source.scale() >= -84
                  && source.scale() <= 127
              ? "number(" + source.precision() + "," + source.scale() + ")"
              : "number";
      case PADDED_TEXT ->
          server.isUnicode() && fits(source, LONGEST_FIXED)
              ? "char(" + source.precision() + " char)"
              : declareText(source, indexed);
      case TEXT, JSON, JSONB, NATIVE, NATIVE_TEXT, UNMAPPED -> declareText(source, indexed);
      case BYTES -> indexed ? "raw(2000)" : "blob";
      case UUID -> "varchar2(36 byte)";
      case DATE -> "date";
      case TIME ->
          Gaps.exceedsADay(source) ? "varchar2(32 byte)" : "interval day(0) to second" + fraction;
      case TIMESTAMP -> "timestamp" + fraction;
      case INSTANT ->
          "timestamp" + fraction + (indexed ? " with local time zone" : " with time zone");
      case INTERVAL -> "varchar2(100 byte)";
    };
  }

  /** A database that is not in Unicode has it in its national types. */
  private String declareText(ValueType source, boolean indexed) {
    if (fits(source, server.longestText())) {
      return server.isUnicode()
          ? "varchar2(" + source.precision() + " char)"
          : "nvarchar2(" + 2 * source.precision() + ")";
    }
    if (indexed) {
      // Three of these still fit an index entry in a block of 8 kB.
      return server.isUnicode() ? "varchar2(2000 byte)" : "nvarchar2(1000)";
    }
    return server.isUnicode() ? "clob" : "nclob";
  }

  private static boolean fits(ValueType text, int bytes) {
    return text.kind().isText()
        && text.precision() > 0
        && text.precision() <= bytes / BYTES_PER_CHARACTER;
  }

  /** The declaration of the current row of ALL_TAB_COLS. */
  static String ofColumn(ResultSet row) throws SQLException {
    String name = row.getString("data_type").toLowerCase(Locale.ROOT);
    String owner = row.getString("data_type_owner");
    String precision = row.getString("data_precision");
    String scale = row.getString("data_scale");
    if (owner != null && !name.equals("xmltype")) {
      return owner.toLowerCase(Locale.ROOT) + "." + name;
    }
    return switch (name) {
      case "number" ->
          scale == null
              ? name
              : "number("
                  + requireNonNullElse(precision, "*")
                  + (scale.equals("0") && precision != null ? "" : "," + scale)
                  + ")";
      case "float" -> "float(" + precision + ")";
      case "varchar2", "char" ->
          name
              + "("
              + row.getString("char_length")
              + ("C".equals(row.getString("char_used")) ? " char)" : " byte)");
      case "nvarchar2", "nchar" -> name + "(" + row.getString("char_length") + ")";
      case "raw" -> "raw(" + row.getString("data_length") + ")";
      default -> name;
    };
  }

  /** The declaration of a query's column. Where the driver is vague, the widest is taken. */
  static String ofResult(ResultSetMetaData columns, int column) throws SQLException {
    String name = columns.getColumnTypeName(column).toLowerCase(Locale.ROOT);
    int precision = columns.getPrecision(column);
    return switch (name) {
      case "number" ->
          precision == 0 || columns.getScale(column) == FLOAT_SCALE
              ? name
              : "number(" + precision + "," + columns.getScale(column) + ")";
      case "varchar2", "char" -> precision > 0 ? name + "(" + precision + " char)" : "varchar2";
      case "nvarchar2", "nchar" -> precision > 0 ? name + "(" + precision + ")" : "nvarchar2";
      case "timestamp", "timestamp with time zone", "timestamp with local time zone" ->
          name.replace("timestamp", "timestamp(9)");
      case "intervalym" -> "interval year(9) to month";
      case "intervalds" -> "interval day(9) to second(9)";
      case "sys.xmltype" -> "xmltype";
      default -> name;
    };
  }
}
