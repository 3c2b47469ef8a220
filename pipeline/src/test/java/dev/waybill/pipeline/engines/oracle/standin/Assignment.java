package dev.waybill.pipeline.engines.oracle.standin;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waybill.pipeline.engines.oracle.standin.Type.Sort;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;

/** What Oracle does to a value as it stores it, the silent changes included. */
final class Assignment {
  private Assignment() {}

  static Object convert(Expr from, Type to, Instance server) {
    Object value = from.get();
    if (value == null) {
      return null;
    }
    String family = from.type().sort().family;
    Ora.unless(
        family.equals(to.sort().family) || (family.equals("text") && to.is(Sort.JSON, Sort.ROWID)),
        932,
        "inconsistent datatypes: expected " + to.sort() + " got " + from.type().sort());
    return switch (to.sort()) {
      case NUMBER, FLOAT ->
          number(value instanceof Double real ? BigDecimal.valueOf(real) : (BigDecimal) value, to);
      // Adding zero makes a negative zero positive.
      case BINARY_FLOAT -> ((Number) value).floatValue() + 0.0;
      case BINARY_DOUBLE -> ((Number) value).doubleValue() + 0.0;
      case VARCHAR2, CHAR, NVARCHAR2, NCHAR ->
          text(
              to.isNational() ? (String) value : server.inCharacterSet((String) value), to, server);
      case CLOB, LONG -> server.inCharacterSet((String) value);
      case RAW -> {
        Ora.unless(
            ((Octets) value).hex().length() <= 2 * to.size(), 12899, "value too large for column");
        yield value;
      }
      case DATE -> Octets.time(Arrays.copyOf(((Octets) value).bytes(), 7));
      case TIMESTAMP, ZONED, LOCAL -> rounded((Octets) value, to.scale());
      case MONTHS, DAYS -> {
        long leading = Long.parseLong(((Octets) value).hex(), 0, 8, 16) - (1L << 31);
        Ora.unless(
            Math.abs(leading) < Math.pow(10, to.size()),
            1873,
            "the leading precision of the interval is too small");
        yield value;
      }
      case ROWID -> value instanceof String text ? Octets.rowId(text) : value;
      case JSON -> json((String) value);
      default -> value;
    };
  }

  private static BigDecimal number(BigDecimal value, Type type) {
    if (type.scale() == null) {
      return value
          .round(new MathContext(type.is(Sort.FLOAT) ? (int) Math.ceil(type.size() * 0.30103) : 40))
          .stripTrailingZeros();
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    Ora.unless(
        type.size() == null || rounded.precision() <= type.size(),
        1438,
        "value larger than specified precision allowed for this column");
    return rounded.stripTrailingZeros();
  }

  private static String text(String text, Type type, Instance server) {
    int bytes = type.isNational() ? 2 * text.length() : server.bytes(text).length;
    int length =
        type.isNational()
            ? text.length()
            : type.inCharacters() ? text.codePointCount(0, text.length()) : bytes;
    boolean fixed = type.is(Sort.CHAR, Sort.NCHAR);
    Ora.unless(
        length <= type.size() && bytes <= (fixed ? 2000 : 4000),
        12899,
        "value too large for column (actual: " + length + ", maximum: " + type.size() + ")");
    return fixed ? text + " ".repeat(type.size() - length) : text;
  }

  private static Octets rounded(Octets time, int digits) {
    long tick = (long) Math.pow(10, 9 - digits);
    long nanos = Long.parseLong(time.hex().substring(14), 16);
    return nanos % tick == 0
        ? time
        : Octets.time(
            time.time()
                .truncatedTo(ChronoUnit.SECONDS)
                .plusNanos((nanos + tick / 2) / tick * tick));
  }

  /** The value is kept, and not its spelling. */
  private static String json(String text) {
    try {
      return new ObjectMapper().readTree(text).toString();
    } catch (IOException e) {
      throw new Ora(40441, "JSON syntax error");
    }
  }
}
