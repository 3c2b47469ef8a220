package dev.waybill.connectors.sybase;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.tsql.TsqlGaps;
import dev.waybill.connectors.tsql.TsqlTypes;
import dev.waybill.connectors.values.Gaps;
import dev.waybill.connectors.values.Texts;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Map;

/**
 * ASE's table of types.
 *
 * @param charset Java's name for the server's character set. Every parameter is converted to it,
 *     even on its way to a Unicode column.
 */
record SybaseTypes(String charset, int pageBytes) {
  static final char REPLACEMENT = '\uFFFD';

  private static final int TWO_TICKS = 6;
  private static final int SMALLEST_PAGE = 2048;

  private static final Map<String, String> CHARSETS =
      Map.of(
          "utf8", "UTF-8",
          "iso_1", "ISO-8859-1",
          "iso15", "ISO-8859-15",
          "eucjis", "EUC-JP",
          "eucgb", "GB2312",
          "eucksc", "EUC-KR",
          "koi8", "KOI8-R");

  /** What ASE changes in a value without a word, or that could not be read back. */
  private enum Change implements Gap {
    TRAILING_SPACE("ends in a space, which only a text column keeps"),
    TRAILING_ZERO("ends in a zero byte"),
    NOT_COMPOSED("is not in Unicode's composed form"),
    REPLACED("has U+FFFD, which the driver cannot tell from bytes that are no text");

    private final String reason;

    Change(String reason) {
      this.reason = reason;
    }

    @Override
    public boolean concerns(Kind kind) {
      return this == TRAILING_ZERO ? kind == Kind.BYTES : kind.isText();
    }

    @Override
    public boolean swallows(Row row, int cell, Kind kind) {
      if (this == NOT_COMPOSED) {
        return !Normalizer.isNormalized(Texts.read(row, cell, kind), Normalizer.Form.NFC);
      }
      if (this == REPLACED) {
        return Texts.read(row, cell, kind).indexOf(REPLACEMENT) >= 0;
      }
      // One byte always stays.
      int length = row.length(cell);
      return length > 1
          && row.bytes()[row.offset(cell) + length - 1] == (this == TRAILING_ZERO ? 0 : ' ');
    }

    @Override
    public String reason() {
      return reason;
    }
  }

  /** Of a character set that Java lacks, only ASCII is written. */
  static SybaseTypes of(String serverCharset, int pageBytes) {
    String name =
        CHARSETS.getOrDefault(serverCharset, serverCharset.replace("iso8859", "ISO-8859-"));
    return new SybaseTypes(Charset.isSupported(name) ? name : "US-ASCII", pageBytes);
  }

  ValueType type(String declared) {
    DeclaredType type = DeclaredType.parse(declared);
    int length = type.number(0, 1);
    Gap bytes = new Gaps.LongerThan(length, charset);
    Gap units = new Gaps.LongerThan(2L * length, "UTF-16LE");
    return switch (type.words()) {
      case "unsigned smallint" -> type.as(Kind.INT32).without(new Gaps.Outside(0, 0xFFFF));
      case "unsigned int" -> type.as(Kind.INT64).without(new Gaps.Outside(0, 0xFFFF_FFFFL));
      case "unsigned bigint" ->
          ValueType.of(Kind.DECIMAL, 20, 0, declared)
              .without(new TsqlGaps.Beyond("0", "18446744073709551615"));
      // Its precision counts decimal digits.
      case "float" ->
          TsqlTypes.floating(type, type.number(0, 16) > 15 ? Kind.FLOAT64 : Kind.FLOAT32);
      case "char", "nchar" -> text(type.sized(Kind.PADDED_TEXT, 1)).without(bytes);
      case "varchar", "nvarchar" -> varying(type).without(bytes);
      case "unichar" -> text(type.sized(Kind.PADDED_TEXT, 1)).without(units, Change.NOT_COMPOSED);
      case "univarchar" -> varying(type).without(units, Change.NOT_COMPOSED);
      case "sysname", "longsysname" -> type("varchar(255)");
      case "text", "unitext" -> text(type.as(Kind.TEXT)).without(Gaps.Plain.EMPTY);
      case "binary" -> TsqlTypes.binary(type, length);
      case "varbinary" ->
          type.as(Kind.BYTES).without(bytes, Gaps.Plain.EMPTY, Change.TRAILING_ZERO);
      case "image" -> type.as(Kind.BYTES).without(Gaps.Plain.EMPTY);
      // A copy of a row's version must take the values that it is given, zeros and all.
      case "timestamp" -> type("image");
      case "time" -> ValueType.of(Kind.TIME, 3, declared).without(TsqlTypes.ticks(TWO_TICKS));
      case "bigtime" -> ValueType.of(Kind.TIME, 6, declared);
      case "bigdatetime" ->
          ValueType.of(Kind.TIMESTAMP, 6, declared)
              .without(TsqlTypes.OUTSIDE_THE_CALENDAR)
              .with(ValueType.Trait.TAKES_UTC);
      default -> TsqlTypes.type(type, TWO_TICKS);
    };
  }

  private ValueType text(ValueType type) {
    return type.without(
        charset.equals("UTF-8") ? Change.REPLACED : new Gaps.OutsideCharset(charset));
  }

  /** The empty string is stored as a space, and other trailing spaces are dropped. */
  private ValueType varying(DeclaredType type) {
    return text(type.sized(Kind.TEXT, 1)).without(Gaps.Plain.EMPTY, Change.TRAILING_SPACE);
  }

  /** A bit cannot be NULL or indexed, and a varbinary drops trailing zeros. */
  String declare(ValueType source, boolean indexed) {
    return switch (source.kind()) {
      case BOOLEAN -> "tinyint";
      case INT16, INT32, INT64, FLOAT32, FLOAT64, DECIMAL -> TsqlTypes.declareNumber(source);
      case BYTES ->
          indexed
              ? "varbinary(" + Math.min(TsqlTypes.mostBytes(source), keyColumnBytes()) + ")"
              : "image";
      case UUID -> "varchar(36)";
      case DATE -> "date";
      case TIME -> Gaps.exceedsADay(source) ? "varchar(40)" : "bigtime";
      case TIMESTAMP, INSTANT -> "bigdatetime";
      default -> declareText(source, indexed);
    };
  }

  /** A row must fit its page, so one column gets half of that at most. */
  private String declareText(ValueType source, boolean indexed) {
    int characterBytes =
        charset.equals("UTF-8")
            ? 4
            : (int) Math.ceil(Charset.forName(charset).newEncoder().maxBytesPerChar());
    long bytes =
        source.kind().isText() && source.isLimited()
            ? (long) characterBytes * Math.max(1, source.precision())
            : Long.MAX_VALUE;
    long length = indexed ? Math.min(bytes, keyColumnBytes()) : bytes;
    return length > pageBytes / 2
        ? "text"
        : (source.kind() == Kind.PADDED_TEXT ? "char(" : "varchar(") + length + ")";
  }

  /** So that two fit one index. */
  private int keyColumnBytes() {
    return 255 * (pageBytes / SMALLEST_PAGE);
  }

  /** The server refuses an index whose entries could be wider. */
  int indexBytes() {
    return 600 * (pageBytes / SMALLEST_PAGE);
  }
}
