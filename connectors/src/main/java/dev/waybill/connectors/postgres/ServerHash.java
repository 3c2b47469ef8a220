package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * Row hashes computed inside the server. Each column gives a term under a seed of its own; the
 * terms are XORed and hashed once more, so that a sum of row hashes is not linear in any column.
 * docs/proof.md lists the holes in the server's hash functions, and how each term closes them.
 */
public final class ServerHash {
  private static final long PROBE_SEED = 0x5741_5942_494C_4C21L;

  private ServerHash() {}

  /** Whether equal values on the two sides take the same terms. */
  public static boolean suits(List<Comparison> columns) {
    return columns.stream().allMatch(c -> hashAlike(c.source().type(), c.target().type()));
  }

  /** A bigint expression, never NULL, that is equal for canonically equal rows and no others. */
  public static String rowHash(List<Field> fields, long seed) {
    SplittableRandom seeds = new SplittableRandom(seed);
    List<String> terms = new ArrayList<>();
    for (Field field : fields) {
      terms.add(term(field, seeds));
    }
    return "hashint4extended(0, " + xor(terms) + ")";
  }

  /** A bigint expression, never NULL, that is equal for equal keys and good only for bucketing. */
  public static String keyHash(List<Field> keyFields, long seed) {
    SplittableRandom seeds = new SplittableRandom(~seed);
    List<String> terms = new ArrayList<>();
    for (Field field : keyFields) {
      terms.add(
          switch (field.type().kind()) {
            case INT64 -> orZero(call("hashint8extended", field.sql(), next(seeds)));
            case DECIMAL -> orZero(call("hash_numeric_extended", field.sql(), next(seeds)));
            default -> term(field, seeds);
          });
    }
    return xor(terms);
  }

  /** A query for one text value. Servers that give the same one hash alike. */
  public static String probe() {
    StringJoiner query =
        new StringJoiner(", ", "select concat_ws(' ', current_setting('server_encoding'), ", ")");
    for (Kind kind : Kind.values()) {
      ValueType type = ValueType.of(kind, "sample");
      List<Field> fields = samples(kind).stream().map(sql -> new Field("", sql, type)).toList();
      query.add(rowHash(fields, PROBE_SEED)).add(keyHash(fields, PROBE_SEED));
    }
    return query.toString();
  }

  private static boolean hashAlike(ValueType source, ValueType target) {
    return source.kind() == target.kind()
        && (source.kind() != Kind.DECIMAL || mayBeInfinite(source) == mayBeInfinite(target));
  }

  private static String term(Field field, SplittableRandom seeds) {
    String value = "(" + field.sql() + ")";
    String seed = next(seeds);
    return switch (field.type().kind()) {
      case BOOLEAN ->
          "case when %1$s then %2$s when not %1$s then %3$s else 0 end"
              .formatted(value, seed, next(seeds));
      case INT16 -> orZero(call("hashint2extended", value, seed));
      case INT32 -> orZero(call("hashint4extended", value, seed));
      // hashint8extended folds its value's halves together, but a seed goes in whole.
      case INT64 -> orZero(call("hashint4extended", "1", value + " # " + seed));
      case FLOAT32, FLOAT64 -> floatTerm(value, seed, seeds);
      case DECIMAL -> decimalTerm(value, field.type(), seed, seeds);
      case PADDED_TEXT -> orZero(call("hashbpcharextended", value + " collate \"C\"", seed));
      case TEXT, JSON, JSONB, NATIVE, NATIVE_TEXT, INTERVAL, UNMAPPED ->
          orZero(call("hashtextextended", "(" + FieldSql.text(field) + ") collate \"C\"", seed));
      // Before PostgreSQL 18, SQL can reach bytea's hash only through a container.
      case BYTES -> call("hash_array_extended", "array[" + value + "::bytea]", seed);
      case UUID -> orZero(call("uuid_hash_extended", value, seed));
      case DATE -> orZero(distance("daterange_subdiff", value, seed));
      case TIME -> orZero(distance("tsrange_subdiff", "date '2000-01-01' + " + value, seed));
      case TIMESTAMP -> timestampTerm("tsrange_subdiff", value, value, seed);
      case INSTANT ->
          timestampTerm("tstzrange_subdiff", value, "timezone(interval '0', " + value + ")", seed);
    };
  }

  /** The server's hash takes -0 for 0. */
  private static String floatTerm(String value, String seed, SplittableRandom seeds) {
    return """
    case when %1$s <> 0::float8 then hashfloat8extended(%1$s, %2$s) \
    when atan2(%1$s, -1::float8) < 0 then %3$s when %1$s is not null then %4$s else 0 end\
    """
        .formatted(value, seed, next(seeds), next(seeds));
  }

  /** The server's hash drops the sign, XORs the weight in last and takes NaN for infinity. */
  private static String decimalTerm(
      String value, ValueType type, String seed, SplittableRandom seeds) {
    String magnitude = call("hash_numeric_extended", value, seed);
    String signed = orZero(call("hashint4extended", call("numeric_cmp", value, "0"), magnitude));
    return mayBeInfinite(type)
        ? "case when %s = 'NaN'::numeric then %s else %s end".formatted(value, next(seeds), signed)
        : signed;
  }

  /**
   * The server's hash folds the halves together. Timestamps that fold alike are over half an hour
   * apart, which their distance from 2000 tells even where it rounds.
   */
  private static String timestampTerm(
      String subtract, String value, String wallClock, String seed) {
    return orZero(distance(subtract, value, call("timestamp_hash_extended", wallClock, seed)));
  }

  /** The range types' subtraction is bare arithmetic, which takes the infinities too. */
  private static String distance(String subtract, String value, String seed) {
    return call("hashfloat8extended", call(subtract, value, "'2000-01-01 00:00+00'"), seed);
  }

  private static boolean mayBeInfinite(ValueType decimal) {
    return decimal.precision() == ValueType.UNLIMITED;
  }

  /** Balanced, because the server recurses once for each level. */
  private static String xor(List<String> terms) {
    if (terms.size() <= 1) {
      return terms.isEmpty() ? "0::int8" : "(" + terms.get(0) + ")";
    }
    int half = terms.size() / 2;
    return "(" + xor(terms.subList(0, half)) + " # " + xor(terms.subList(half, terms.size())) + ")";
  }

  private static String call(String function, String first, String second) {
    return function + "(" + first + ", " + second + ")";
  }

  private static String orZero(String hash) {
    return "coalesce(" + hash + ", 0)";
  }

  private static String next(SplittableRandom seeds) {
    return "'" + seeds.nextLong() + "'::int8";
  }

  private static List<String> samples(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> cast("bool", "t", "f");
      case INT16 -> cast("int2", "-12345");
      case INT32 -> cast("int4", "-1234567890");
      case INT64 -> cast("int8", "-1234567890123456789");
      case FLOAT32 -> cast("float4", "0.1", "-0", "NaN");
      case FLOAT64 -> cast("float8", "0.1", "-0", "0", "NaN", "-Infinity");
      case DECIMAL -> cast("numeric", "-12345678901234567890.0123400", "0", "0.00007", "NaN");
      case TEXT -> cast("text", "", "longer than one block of twelve bytes");
      case PADDED_TEXT -> cast("char(9)", "padded");
      case BYTES -> cast("bytea", "", "\\x00ff80017f00ff80017f00ff80017f");
      case UUID -> cast("uuid", "00112233-4455-6677-8899-aabbccddeeff");
      case DATE -> cast("date", "0044-03-15 BC", "5000000-01-01", "infinity");
      case TIME -> cast("time", "12:34:56.789012", "24:00");
      case TIMESTAMP -> cast("timestamp", "1969-07-20 20:17:40.000001", "-infinity");
      case INSTANT -> cast("timestamptz", "294276-12-31 23:59:59.999999+00", "infinity");
      case JSON -> cast("json", "[1.0,  2]");
      case JSONB -> cast("jsonb", "{\"b\": -1.50, \"a\": [null]}");
      case NATIVE, NATIVE_TEXT, INTERVAL, UNMAPPED -> cast("interval", "1 mon -2 days 03:00:00.5");
    };
  }

  private static List<String> cast(String type, String... values) {
    return Arrays.stream(values).map(value -> Sql.literal(value) + "::" + type).toList();
  }
}
