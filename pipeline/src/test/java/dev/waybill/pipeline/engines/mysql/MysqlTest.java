package dev.waybill.pipeline.engines.mysql;

import dev.waybill.pipeline.engines.SqlContract;
import dev.waybill.pipeline.engines.SqlStore;
import java.util.List;
import java.util.stream.Stream;

/** The contract, on a real MariaDB or MySQL. */
class MysqlTest extends SqlContract {
  private static final String STAMP = "timestamp(0) without time zone";

  @Override
  protected SqlStore newStore() {
    return MysqlServer.shared().newDatabase();
  }

  @Override
  protected List<TypeCase> types() {
    return Stream.concat(
            common().stream(), (MysqlServer.shared().isMariadb() ? mariadb() : mysql()).stream())
        .toList();
  }

  private static List<TypeCase> common() {
    return List.of(
        type("tinyint", "-128", "smallint", "-128"),
        type("tinyint(1)", "7", "smallint", "7"),
        type("tinyint unsigned", "255", "smallint", "255"),
        type("smallint", "-32768", "smallint", "-32768"),
        type("smallint unsigned", "65535", "integer", "65535"),
        type("mediumint", "-8388608", "integer", "-8388608"),
        type("mediumint unsigned", "16777215", "integer", "16777215"),
        type("int", "-2147483648", "integer", "-2147483648"),
        type("int unsigned", "4294967295", "bigint", "4294967295"),
        type("int(8) zerofill", "42", "bigint", "42"),
        type("bigint", "-9223372036854775808", "bigint", "-9223372036854775808"),
        type("bigint unsigned", "18446744073709551615", "numeric(20,0)", "18446744073709551615"),
        type("bit(1)", "1", "boolean", "true"),
        type("bit(16)", "0x3132", "integer", "12594"),
        type("bit(64)", "18446744073709551615", "numeric(20,0)", "18446744073709551615"),
        type("year", "2155", "smallint", "2155"),
        type("year", "0", "smallint", "0"),
        type(
            "decimal(65,30)",
            "-" + "9".repeat(35) + "." + "9".repeat(30),
            "numeric(65,30)",
            "-" + "9".repeat(35) + "." + "9".repeat(30)),
        type("decimal(8,3) zerofill", "2.5", "numeric(8,3)", "2.500"),
        type("float", "8388607", "real", "8.388607e+06"),
        type("float", "7.654321", "real", "7.654321"),
        type("float(7,3)", "-12.345", "real", "-12.345"),
        type("double", "1.7976931348623157e308", "double precision", "1.7976931348623157e+308"),
        type("double", "5e-324", "double precision", "5e-324"),
        type("double(10,2)", "0.07", "double precision", "0.07"),
        type("char(5)", "'ab '", "character(5)", "ab"),
        type("varchar(9) charset utf8mb4", "'🚀\\\\ '", "character varying(9)", "🚀\\ "),
        type("varchar(9) charset utf8mb3", "'é€'", "character varying(9)", "é€"),
        type("varchar(9) charset latin1", "x'8081e9'", "character varying(9)", "€\u0081é"),
        type("varchar(9) charset utf16", "'🚀'", "character varying(9)", "🚀"),
        type("varchar(9) charset cp1251", "'Да?'", "character varying(9)", "Да?"),
        type("text charset sjis", "'表?'", "text", "表?"),
        type("tinytext", "''", "text", ""),
        type("longtext", "repeat('x', 70000)", "text", "x".repeat(70000)),
        type("binary(3)", "x'ff'", "bytea", "\\xff0000"),
        type("varbinary(3)", "''", "bytea", "\\x"),
        type("blob", "x'00ff5c27'", "bytea", "\\x00ff5c27"),
        type("enum('a)', 'it''s\\\\', '1')", "'it''s\\\\'", "character varying(5)", "it's\\"),
        type("set('b', 'a')", "'a,b'", "character varying(3)", "b,a"),
        type("date", "'0007-05-06'", "date", "0007-05-06"),
        type("date", "'1582-10-10'", "date", "1582-10-10"),
        type("datetime", "'9999-12-31 23:59:59'", STAMP, "9999-12-31 23:59:59"),
        type("datetime", "'2024-06-01'", STAMP, "2024-06-01 00:00:00"),
        type(
            "datetime(6)",
            "'2024-03-31 02:30:00.000001'",
            "timestamp without time zone",
            "2024-03-31 02:30:00.000001"),
        type(
            "timestamp null",
            "'1970-01-01 00:00:01'",
            "timestamp(0) with time zone",
            "1970-01-01 00:00:01+00"),
        type(
            "timestamp(6) null",
            "'2038-01-19 03:14:07.999999'",
            "timestamp with time zone",
            "2038-01-19 03:14:07.999999+00"),
        type("time", "'838:59:59'", "interval", "838:59:59"),
        type("time", "'00:00:00'", "interval", "00:00:00"),
        type("time(6)", "'-00:00:00.000001'", "interval", "-00:00:00.000001"),
        type(
            "point",
            "point(1, 2)",
            "bytea",
            "\\x000000000101000000000000000000f03f0000000000000040"),
        type("int invisible", "5", "integer", "5"));
  }

  private static List<TypeCase> mariadb() {
    return List.of(
        type("json", "'{\"z\":1.10,  \"a\":\"🚀\"}'", "json", "{\"z\":1.10,  \"a\":\"🚀\"}"),
        type(
            "uuid",
            "'00112233-4455-1677-8899-aabbccddeeff'",
            "uuid",
            "00112233-4455-1677-8899-aabbccddeeff"),
        type("inet4", "'10.0.0.1'", "character varying(45)", "10.0.0.1"),
        type("inet6", "'2001:DB8:0:0::1'", "character varying(45)", "2001:db8::1"),
        type("text compressed", "repeat('x', 300)", "text", "x".repeat(300)));
  }

  private static List<TypeCase> mysql() {
    return List.of(
        type("json", "'{\"z\":1.10,  \"a\":\"🚀\"}'", "jsonb", "{\"a\": \"🚀\", \"z\": 1.1}"));
  }
}
