package dev.waybill.pipeline.engines.sqlite;

import dev.waybill.pipeline.engines.SqlContract;
import dev.waybill.pipeline.engines.SqlStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends SqlContract {
  @TempDir Path folder;

  @Override
  protected SqlStore newStore() {
    return SqliteFiles.in(folder);
  }

  @Override
  protected List<TypeCase> types() {
    return List.of(
        type("boolean", "1", "boolean", "true"),
        type("boolean", "'f'", "boolean", "false"),
        type("boolean", "7", "bigint", "7"),
        type("smallint", "-32768", "smallint", "-32768"),
        type("smallint", "32768", "bigint", "32768"),
        type("int", "2147483647", "integer", "2147483647"),
        type("int", "9000000000", "bigint", "9000000000"),
        type("integer", "-9223372036854775808", "bigint", "-9223372036854775808"),
        type("unsigned big int", "9223372036854775807", "bigint", "9223372036854775807"),
        type("integer", "2.5", "numeric", "2.5"),
        type("integer", "'n/a'", "text", "n/a"),
        type("real", "0.1", "double precision", "0.1"),
        type("double", "1.7976931348623157e308", "double precision", "1.7976931348623157e+308"),
        type("float", "-9e999", "double precision", "-Infinity"),
        type("real", "'NaN'", "text", "NaN"),
        type("float4", "16777215", "real", "1.6777215e+07"),
        type("float4", "0.1", "double precision", "0.1"),
        type("numeric(10,2)", "0.99", "numeric(10,2)", "0.99"),
        type("numeric(10,2)", "-99999999", "numeric(10,2)", "-99999999.00"),
        type("numeric(10,2)", "100000000", "numeric", "100000000"),
        type("decimal(10,2)", "0.1 + 0.2", "numeric", "0.30000000000000004"),
        type("decimal(15,15)", "0.999999999999999", "numeric(15,15)", "0.999999999999999"),
        type("numeric", "1e20", "numeric", "100000000000000000000"),
        type(
            "decimal_text(30,12)",
            "'123456789012.123456789012'",
            "numeric(30,12)",
            "123456789012.123456789012"),
        type("decimal_text", "'NaN'", "numeric", "NaN"),
        type("nvarchar(3)", "'é🚀z'", "character varying(3)", "é🚀z"),
        type("varchar(3)", "'four'", "text", "four"),
        type("char(5)", "'ab '", "character varying(5)", "ab "),
        type("text", "'00731'", "text", "00731"),
        type("clob", "''", "text", ""),
        type("text", "x'ff00'", "bytea", "\\xff00"),
        type("blob", "x''", "bytea", "\\x"),
        type("blob", "'abcd'", "bytea", "\\x61626364"),
        type("", "7", "bigint", "7"),
        type("", "7.5", "double precision", "7.5"),
        type("", "'007'", "text", "007"),
        type("", "x'07'", "bytea", "\\x07"),
        type("string", "'word'", "text", "word"),
        type(
            "uuid",
            "'00112233-4455-6677-8899-aabbccddeeff'",
            "uuid",
            "00112233-4455-6677-8899-aabbccddeeff"),
        type("uuid", "'none'", "text", "none"),
        type("json", "'{\"b\": 1,  \"a\": 2}'", "json", "{\"b\": 1,  \"a\": 2}"),
        type("json", "'12'", "json", "12"),
        type("json", "'{oops'", "text", "{oops"),
        type("jsonb_text", "'1.10'", "jsonb", "1.10"),
        type("date", "'0001-01-01'", "date", "0001-01-01"),
        type("date", "'2024-02-29 00:00:00'", "date", "2024-02-29"),
        type("date", "'2024-02-29 13:00'", "timestamp without time zone", "2024-02-29 13:00:00"),
        type("time", "'24:00'", "time without time zone", "24:00:00"),
        type(
            "datetime",
            "'2024-03-31T02:30:00.000001'",
            "timestamp without time zone",
            "2024-03-31 02:30:00.000001"),
        type(
            "datetime(3)",
            "'9999-12-31 23:59:59.999'",
            "timestamp(3) without time zone",
            "9999-12-31 23:59:59.999"),
        type(
            "datetime(0)",
            "'2024-01-01 00:00:00.5'",
            "timestamp without time zone",
            "2024-01-01 00:00:00.5"),
        type(
            "datetime",
            "'2024-06-01T15:00:00+02:00'",
            "timestamp with time zone",
            "2024-06-01 13:00:00+00"),
        type(
            "timestamptz",
            "'2024-06-01 15:00:00'",
            "timestamp without time zone",
            "2024-06-01 15:00:00"),
        type("timestamptz", "'-infinity'", "timestamp with time zone", "-infinity"),
        type(
            "interval",
            "'1 year 2 mons -3 days +04:05:06.7'",
            "interval",
            "1 year 2 mons -3 days +04:05:06.7"));
  }
}
