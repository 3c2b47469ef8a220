package dev.waybill.pipeline.engines.oracle.standin;

/**
 * A declared type. Its values are BigDecimal, Double, String, Boolean or {@link Octets}.
 *
 * @param size a length or a precision, or null
 * @param scale the digits after the point, or null
 */
record Type(Sort sort, Integer size, Integer scale, boolean inCharacters) {
  static final Type NUMBER = of(Sort.NUMBER);
  static final Type TEXT = new Type(Sort.VARCHAR2, 4000, null, false);
  static final Type BOOLEAN = of(Sort.BOOLEAN);

  /** Sorts with one family convert into each other unasked. */
  enum Sort {
    NUMBER("number"),
    FLOAT("number"),
    BINARY_FLOAT("number"),
    BINARY_DOUBLE("number"),
    VARCHAR2("text"),
    CHAR("text"),
    NVARCHAR2("text"),
    NCHAR("text"),
    CLOB("text"),
    NCLOB("text"),
    LONG("text"),
    RAW("bytes"),
    LONG_RAW("bytes"),
    BLOB("bytes"),
    DATE("time"),
    TIMESTAMP("time"),
    ZONED("time"),
    LOCAL("time"),
    MONTHS("months"),
    DAYS("days"),
    XMLTYPE("xml"),
    JSON("json"),
    BOOLEAN("boolean"),
    ROWID("rowid"),
    BFILE("file"),
    NULL("null");

    final String family;

    Sort(String family) {
      this.family = family;
    }
  }

  static Type of(Sort sort) {
    return new Type(sort, null, null, false);
  }

  static Type parse(Tokens sql, Instance server) {
    if (sql.accept("INTEGER") || sql.accept("INT")) {
      return new Type(Sort.NUMBER, null, 0, false);
    }
    if (sql.accept("INTERVAL")) {
      return interval(sql);
    }
    String word =
        sql.oneOf(
            "NUMBER",
            "FLOAT",
            "BINARY_FLOAT",
            "BINARY_DOUBLE",
            "VARCHAR2",
            "VARCHAR",
            "CHAR",
            "NVARCHAR2",
            "NCHAR",
            "CLOB",
            "NCLOB",
            "LONG RAW",
            "LONG",
            "RAW",
            "BLOB",
            "DATE",
            "TIMESTAMP",
            "XMLTYPE",
            "JSON",
            "BOOLEAN",
            "ROWID",
            "BFILE");
    Sort sort = Sort.valueOf(word.equals("VARCHAR") ? "VARCHAR2" : word.replace(' ', '_'));
    Ora.unless(
        server.version >= (sort == Sort.BOOLEAN ? 23 : sort == Sort.JSON ? 21 : 0),
        902,
        "invalid datatype");
    return switch (sort) {
      case NUMBER -> sql.peek().equals("(") ? sql.enclosed(() -> number(sql)) : NUMBER;
      case FLOAT -> new Type(sort, digits(sql, 126, 126), null, false);
      case VARCHAR2, RAW, NVARCHAR2, CHAR, NCHAR -> sql.enclosed(() -> sized(sort, sql));
      case TIMESTAMP -> {
        int fraction = digits(sql, 6, 9);
        yield new Type(
            sql.accept("WITH TIME ZONE")
                ? Sort.ZONED
                : sql.accept("WITH LOCAL TIME ZONE") ? Sort.LOCAL : sort,
            null,
            fraction,
            false);
      }
      default -> of(sort);
    };
  }

  private static Type number(Tokens sql) {
    Integer size = sql.accept("*") ? null : sql.number().intValue();
    int scale = sql.accept(",") ? sql.number().intValue() : 0;
    Ora.unless(
        (size == null || (size >= 1 && size <= 38)) && scale >= -84 && scale <= 127,
        1727,
        "numeric precision specifier is out of range");
    return new Type(Sort.NUMBER, size, scale, false);
  }

  private static Type sized(Sort sort, Tokens sql) {
    int size = sql.number().intValue();
    Ora.unless(
        size > 0 && size <= (sort == Sort.VARCHAR2 ? 4000 : sort == Sort.NCHAR ? 1000 : 2000),
        910,
        "specified length too long for its datatype");
    boolean plain = sort == Sort.VARCHAR2 || sort == Sort.CHAR;
    return new Type(
        sort, size, null, plain ? !sql.accept("BYTE") && sql.accept("CHAR") : sort != Sort.RAW);
  }

  /** What follows INTERVAL in a type, or the text in a literal. */
  static Type interval(Tokens sql) {
    boolean years = sql.oneOf("YEAR", "DAY").equals("YEAR");
    int size = digits(sql, 2, 9);
    sql.expect(years ? "TO MONTH" : "TO SECOND");
    return new Type(years ? Sort.MONTHS : Sort.DAYS, size, years ? 0 : digits(sql, 6, 9), false);
  }

  private static int digits(Tokens sql, int usual, int most) {
    int digits = sql.peek().equals("(") ? sql.enclosed(sql::number).intValue() : usual;
    Ora.unless(digits >= 0 && digits <= most, 30088, "precision is out of range");
    return digits;
  }

  boolean is(Sort... sorts) {
    for (Sort each : sorts) {
      if (each == sort) {
        return true;
      }
    }
    return false;
  }

  boolean isLong() {
    return is(Sort.LONG, Sort.LONG_RAW);
  }

  boolean isNational() {
    return is(Sort.NCHAR, Sort.NVARCHAR2, Sort.NCLOB);
  }

  /** Whether it can be compared, sorted and indexed. */
  boolean isOrdered() {
    return !isLong() && !is(Sort.CLOB, Sort.NCLOB, Sort.BLOB, Sort.XMLTYPE, Sort.JSON, Sort.BFILE);
  }

  /** As DATA_TYPE has it. */
  String dictionaryName() {
    return switch (sort) {
      case TIMESTAMP -> "TIMESTAMP(" + scale + ")";
      case ZONED -> "TIMESTAMP(" + scale + ") WITH TIME ZONE";
      case LOCAL -> "TIMESTAMP(" + scale + ") WITH LOCAL TIME ZONE";
      case MONTHS -> "INTERVAL YEAR(" + size + ") TO MONTH";
      case DAYS -> "INTERVAL DAY(" + size + ") TO SECOND(" + scale + ")";
      default -> sort.name().replace("LONG_", "LONG ");
    };
  }

  /** As the driver has it. */
  String resultName() {
    return switch (sort) {
      case FLOAT -> "NUMBER";
      case MONTHS -> "INTERVALYM";
      case DAYS -> "INTERVALDS";
      case XMLTYPE -> "SYS.XMLTYPE";
      default -> dictionaryName().replaceAll("\\(\\w+\\)", "");
    };
  }
}
