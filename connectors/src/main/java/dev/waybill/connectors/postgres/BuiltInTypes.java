package dev.waybill.connectors.postgres;

import static dev.waybill.connectors.rows.ValueType.UNLIMITED;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;

/** The cell that each of PostgreSQL's own base types and ranges travels in. */
final class BuiltInTypes {
  /** A length word, which the modifiers of text and numeric types count in. */
  private static final int MODIFIER_BIAS = 4;

  private BuiltInTypes() {}

  static ValueType of(CatalogType type) {
    int modifier = type.use().modifier();
    Kind kind = kind(type.name(), modifier);
    int precision = UNLIMITED;
    int scale = 0;
    if (modifier >= 0) {
      int limit = modifier - MODIFIER_BIAS;
      switch (kind) {
        case TEXT, PADDED_TEXT -> precision = limit;
        case TIME, TIMESTAMP, INSTANT -> precision = modifier;
        case DECIMAL -> {
          precision = limit >> 16;
          // Eleven bits, signed.
          scale = (limit << 21) >> 21;
        }
        default -> {}
      }
    }
    ValueType found =
        new ValueType(
            kind,
            precision,
            scale,
            type.spelling(),
            type.spelling(),
            kind == Kind.NATIVE ? type.encoder() : "");
    return kind == Kind.NATIVE && type.encoder().isEmpty() ? found.asText() : found;
  }

  // Left to text: reg* types hold OIDs, xml's binary form rewrites the declaration, and the
  // server refuses its own binary form of an empty tsquery, int2vector or oidvector.
  private static Kind kind(String name, int modifier) {
    return switch (name) {
      case "bool" -> Kind.BOOLEAN;
      case "int2" -> Kind.INT16;
      case "int4" -> Kind.INT32;
      case "int8" -> Kind.INT64;
      case "float4" -> Kind.FLOAT32;
      case "float8" -> Kind.FLOAT64;
      case "numeric" -> Kind.DECIMAL;
      case "text", "varchar", "name" -> Kind.TEXT;
      case "bpchar" -> modifier < 0 ? Kind.TEXT : Kind.PADDED_TEXT;
      case "bytea" -> Kind.BYTES;
      case "uuid" -> Kind.UUID;
      case "date" -> Kind.DATE;
      case "time" -> Kind.TIME;
      case "timestamp" -> Kind.TIMESTAMP;
      case "timestamptz" -> Kind.INSTANT;
      case "json" -> Kind.JSON;
      case "jsonb" -> Kind.JSONB;
      case "interval", "timetz", "money", "bit", "varbit", "char", "tsvector" -> Kind.NATIVE;
      case "inet", "cidr", "macaddr", "macaddr8" -> Kind.NATIVE;
      case "point", "line", "lseg", "box", "path", "polygon", "circle" -> Kind.NATIVE;
      case "oid", "tid", "xid", "xid8", "cid", "pg_lsn" -> Kind.NATIVE;
      default -> name.endsWith("range") ? Kind.NATIVE : Kind.NATIVE_TEXT;
    };
  }
}
