package dev.waybill.connectors.sqlite;

import dev.waybill.connectors.design.DeclaredType;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Gaps;
import dev.waybill.connectors.values.Times;

/**
 * What a declaration means. SQLite takes any words for a type and enforces none of them, so they
 * say only what the column is meant to hold.
 */
final class SqliteTypes {
  private static final String SHAPE = "sqlite";
  private static final int DOUBLE_DIGITS = 15;
  private static final int LONG_DIGITS = 18;
  private static final int FINEST_FRACTION = 9;

  private SqliteTypes() {}

  static ValueType of(String declared) {
    String name = declared.isBlank() ? "ANY" : declared.strip();
    ValueType type = meaning(DeclaredType.parse(name));
    return new ValueType(
        type.kind(), type.precision(), type.scale(), name, SHAPE, "", type.gaps(), type.traits());
  }

  /** Whether the declaration says nothing about the values. */
  static boolean isOpen(ValueType type) {
    return type.gaps().contains(SqliteGap.AMBIGUOUS);
  }

  /** Whether a type of any engine is this one. */
  static boolean isSame(ValueType own, ValueType other) {
    return other.shape().equals(SHAPE) && other.name().equalsIgnoreCase(own.name());
  }

  private static ValueType meaning(DeclaredType type) {
    return switch (type.words()) {
      case "boolean", "bool" -> type.as(Kind.BOOLEAN);
      case "tinyint", "smallint", "int2" -> type.as(Kind.INT16);
      case "int", "mediumint", "int4" -> type.as(Kind.INT32);
      case "float4" -> floating(type, Kind.FLOAT32);
      case "numeric", "decimal", "number" -> decimal(type).without(SqliteGap.BEYOND_A_DOUBLE);
      case "decimal_text" -> decimal(type);
      case "bytea", "binary", "varbinary" -> type.as(Kind.BYTES);
      case "uuid" -> type.as(Kind.UUID);
      case "json", "jsonb" -> type.as(Kind.JSON).without(SqliteGap.LOOKS_NUMERIC);
      case "json_text" -> type.as(Kind.JSON);
      case "jsonb_text" -> type.as(Kind.JSONB);
      case "date" -> type.as(Kind.DATE);
      case "time", "time without time zone" ->
          time(type, Kind.TIME).without(new Gaps.Outside(0, Times.MICROS_PER_DAY));
      case "datetime", "timestamp", "timestamp without time zone" -> time(type, Kind.TIMESTAMP);
      case "timestamptz", "timestamp with time zone", "datetimeoffset" -> time(type, Kind.INSTANT);
      case "interval" -> time(type, Kind.INTERVAL);
      default -> byAffinity(type);
    };
  }

  private static ValueType byAffinity(DeclaredType type) {
    return switch (Affinity.of(type.text())) {
      case INTEGER -> type.as(Kind.INT64);
      // CHAR(n) pads nothing, and its trailing spaces count.
      case TEXT -> type.number(0, 0) > 0 ? type.sized(Kind.TEXT, 0) : type.as(Kind.TEXT);
      case BLOB -> type.as(Kind.BYTES);
      case REAL -> floating(type, Kind.FLOAT64);
      case NUMERIC -> type.as(Kind.TEXT).without(SqliteGap.AMBIGUOUS);
    };
  }

  private static ValueType floating(DeclaredType type, Kind kind) {
    return type.as(kind).without(SqliteGap.NOT_A_NUMBER, Gaps.Plain.NEGATIVE_ZERO);
  }

  private static ValueType decimal(DeclaredType type) {
    return type.number(0, 0) > 0 ? type.sized(Kind.DECIMAL, 0) : type.as(Kind.DECIMAL);
  }

  private static ValueType time(DeclaredType type, Kind kind) {
    int digits = type.number(0, -1);
    return digits < 0
        ? type.as(kind)
        : ValueType.of(kind, Math.min(digits, FINEST_FRACTION), type.text());
  }

  /**
   * Words that give the column an affinity which changes no such value, and that read back as its
   * kind.
   */
  static String declare(ValueType source) {
    String fraction = source.fractionDigits() == 6 ? "" : "(" + source.fractionDigits() + ")";
    return switch (source.kind()) {
      case BOOLEAN -> "BOOLEAN";
      case INT16 -> "SMALLINT";
      case INT32 -> "INT";
      case INT64 -> "BIGINT";
      case FLOAT32 -> "FLOAT4";
      case FLOAT64 -> "DOUBLE";
      case DECIMAL -> declareDecimal(source);
      case TEXT, PADDED_TEXT ->
          source.precision() > 0 ? "VARCHAR(" + source.precision() + ")" : "TEXT";
      case BYTES -> "BLOB";
      case UUID -> "UUID";
      case DATE -> "DATE";
      case TIME -> (Gaps.exceedsADay(source) ? "INTERVAL" : "TIME") + fraction;
      case TIMESTAMP -> "DATETIME" + fraction;
      case INSTANT -> "TIMESTAMPTZ" + fraction;
      case INTERVAL -> "INTERVAL" + fraction;
      case JSON -> "JSON_TEXT";
      case JSONB -> "JSONB_TEXT";
      case NATIVE, NATIVE_TEXT, UNMAPPED ->
          source.facing(of("INTERVAL")).kind() == Kind.INTERVAL ? "INTERVAL" : "TEXT";
    };
  }

  private static String declareDecimal(ValueType source) {
    if (!source.isLimited()) {
      return "DECIMAL_TEXT";
    }
    int scale = Math.max(source.scale(), 0);
    int digits = Math.max(source.precision() - source.scale(), 0) + scale;
    boolean exact = digits <= (scale == 0 ? LONG_DIGITS : DOUBLE_DIGITS);
    return (exact ? "NUMERIC(" : "DECIMAL_TEXT(") + digits + "," + scale + ")";
  }
}
