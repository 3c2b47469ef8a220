package dev.waybill.pipeline.engines.oracle;

import dev.waybill.pipeline.engines.SqlContract;
import dev.waybill.pipeline.engines.SqlStore;
import java.util.List;
import java.util.Set;

class OracleTest extends SqlContract {
  @Override
  protected SqlStore newStore() {
    return OracleStores.newStore();
  }

  @Override
  protected Set<Lack> lacks() {
    return SqlStore.realServer("ORACLE").isPresent()
        ? Set.of(Lack.EMPTY_TEXT)
        : Set.of(Lack.EMPTY_TEXT, Lack.OWN_PROCESS);
  }

  @Override
  protected String[] intoHome(SqlStore store) {
    return new String[] {"--to-schema=" + store.value("select user from dual")};
  }

  @Override
  protected List<TypeCase> types() {
    String stamp = "timestamp without time zone";
    String day = "timestamp(0) without time zone";
    String zoned = "timestamp with time zone";
    return List.of(
        type("number(1)", "-9", "smallint", "-9"),
        type("number(9)", "999999999", "integer", "999999999"),
        type("number(18)", "-999999999999999999", "bigint", "-999999999999999999"),
        type("number(19)", "9999999999999999999", "numeric(19,0)", "9999999999999999999"),
        type("integer", "9".repeat(38), "numeric(38,0)", "9".repeat(38)),
        type("number(12,4)", "-0.0001", "numeric(12,4)", "-0.0001"),
        type("number(5,2)", "0", "numeric(5,2)", "0.00"),
        type("number(3,-2)", "99900", "numeric(5,0)", "99900"),
        type("number(2,5)", "0.00099", "numeric(5,5)", "0.00099"),
        type("number", "1e-130", "numeric", "0." + "0".repeat(129) + "1"),
        type("number", "-9.99e125", "numeric", "-999" + "0".repeat(123)),
        type("number", "-0." + "1234567891".repeat(4), "numeric", "-0." + "1234567891".repeat(4)),
        type("float", "1.5e40", "numeric", "15" + "0".repeat(39)),
        type("float(5)", "123", "numeric", "120"),
        type("binary_float", "7.654321f", "real", "7.654321"),
        type("binary_float", "-binary_float_infinity", "real", "-Infinity"),
        type(
            "binary_double",
            "1.7976931348623157e308d",
            "double precision",
            "1.7976931348623157e+308"),
        type("binary_double", "binary_double_nan", "double precision", "NaN"),
        type("varchar2(4 byte)", "'🚀'", "character varying(4)", "🚀"),
        type("varchar2(3 char)", "'é\uFFFD '", "character varying(3)", "é\uFFFD "),
        type("char(4)", "'é'", "character(4)", "é"),
        type("char(2 char)", "' '", "character(2)", ""),
        type("nchar(3)", "n'ü'", "character(3)", "ü"),
        type("nvarchar2(2)", "n'日本'", "character varying(2)", "日本"),
        type("clob", "rpad(to_clob('a'), 70000, 'b')", "text", "a" + "b".repeat(69_999)),
        type("clob", "empty_clob()", "text", ""),
        type("nclob", "n'日本'", "text", "日本"),
        type("long", "'long'", "text", "long"),
        type("raw(2)", "hextoraw('00ff')", "bytea", "\\x00ff"),
        type("long raw", "hextoraw('00ff')", "bytea", "\\x00ff"),
        type("blob", "hextoraw('5c00')", "bytea", "\\x5c00"),
        type("blob", "empty_blob()", "bytea", "\\x"),
        type("date", "timestamp '2024-03-31 02:30:59'", day, "2024-03-31 02:30:59"),
        type("date", "date '-4712-01-01'", day, "4712-01-01 00:00:00 BC"),
        type("date", "date '-1-12-31'", day, "0001-12-31 00:00:00 BC"),
        type("date", "date '1582-10-04'", day, "1582-10-04 00:00:00"),
        type(
            "timestamp",
            "timestamp '9999-12-31 23:59:59.999999'",
            stamp,
            "9999-12-31 23:59:59.999999"),
        type("timestamp(9)", "timestamp '0001-01-01 00:00:00'", stamp, "0001-01-01 00:00:00"),
        type(
            "timestamp with time zone",
            "timestamp '2024-07-01 00:30:00.5 Europe/Paris'",
            zoned,
            "2024-06-30 22:30:00.5+00"),
        type(
            "timestamp with local time zone",
            "timestamp '1969-12-31 23:59:59.000001 -05:30'",
            zoned,
            "1970-01-01 05:29:59.000001+00"),
        type(
            "interval year(4) to month",
            "interval '-9999-11' year(4) to month",
            "interval",
            "-9999 years -11 mons"),
        type(
            "interval day(9) to second",
            "interval '-999999999 23:59:59.999999' day(9) to second",
            "interval",
            "-999999999 days -23:59:59.999999"),
        type("xmltype", "xmlparse(content '<a>é</a>')", "xml", "<a>é</a>"),
        type("json", "'{\"b\": [1, 2.5], \"a\": null}'", "jsonb", "{\"a\": null, \"b\": [1, 2.5]}"),
        type("boolean", "false", "boolean", "false"),
        type(
            "rowid",
            "chartorowid('AABzcmAAEAAD/GCAAA')",
            "character varying(18)",
            "AABzcmAAEAAD/GCAAA"));
  }
}
