package dev.waybill.pipeline.engines.firebird;

import dev.waybill.pipeline.engines.SqlContract;
import dev.waybill.pipeline.engines.SqlStore;
import java.util.List;

/** The contract, on a real Firebird. */
class FirebirdTest extends SqlContract {
  @Override
  protected SqlStore newStore() {
    return FirebirdServer.shared().newDatabase("");
  }

  @Override
  protected List<TypeCase> types() {
    return List.of(
        type("boolean", "true", "boolean", "true"),
        type("smallint", "-32768", "smallint", "-32768"),
        type("integer", "2147483647", "integer", "2147483647"),
        type("bigint", "-9223372036854775808", "bigint", "-9223372036854775808"),
        type("numeric(4,2)", "327.67", "numeric(5,2)", "327.67"),
        type("decimal(4,2)", "-21474836.48", "numeric(10,2)", "-21474836.48"),
        type("numeric(9,0)", "2147483647", "numeric(10,0)", "2147483647"),
        type("numeric(18,4)", "922337203685477.5807", "numeric(19,4)", "922337203685477.5807"),
        type("numeric(18,18)", "-9.223372036854775807", "numeric(19,18)", "-9.223372036854775807"),
        type("float", "8388607", "real", "8.388607e+06"),
        type("double precision", "0.1e0 + 0.2e0", "double precision", "0.30000000000000004"),
        type("date", "'0001-01-01'", "date", "0001-01-01"),
        type("date", "'1582-10-10'", "date", "1582-10-10"),
        type("time", "'23:59:59.9999'", "time(4) without time zone", "23:59:59.9999"),
        type(
            "timestamp",
            "'2024-03-31 02:30:00.0001'",
            "timestamp(4) without time zone",
            "2024-03-31 02:30:00.0001"),
        type(
            "timestamp",
            "'9999-12-31 23:59:59.9999'",
            "timestamp(4) without time zone",
            "9999-12-31 23:59:59.9999"),
        type("char(3) character set utf8", "'é🚀'", "character(3)", "é🚀"),
        type("char(8) character set none", "'abcdefé'", "character(8)", "abcdefé"),
        type("varchar(4) character set utf8", "' a  '", "character varying(4)", " a  "),
        type("varchar(4) character set utf8 collate unicode_ci", "''", "character varying(4)", ""),
        type("varchar(2) character set win1252", "'€é'", "character varying(2)", "€é"),
        type("char(3) character set win1251", "'Жя'", "character(3)", "Жя"),
        type("varchar(2) character set sjis_0208", "'日本'", "character varying(2)", "日本"),
        type("varchar(2) character set unicode_fss", "'日本'", "character varying(6)", "日本"),
        type(
            "varchar(32765) character set iso8859_1",
            "rpad(_iso8859_1 x'E9', 32765, _iso8859_1 x'E9')",
            "character varying(32765)",
            "é".repeat(32765)),
        type("char(3) character set octets", "x'FF20'", "bytea", "\\xff2000"),
        type("varchar(3) character set octets", "x'002000'", "bytea", "\\x002000"),
        type("blob sub_type binary", "x'00FF'", "bytea", "\\x00ff"),
        type("blob sub_type -7", "cast(x'00FF' as blob sub_type binary)", "bytea", "\\x00ff"),
        type("blob sub_type text character set utf8", "''", "text", ""),
        type("blob sub_type text character set none", "'é '", "text", "é "),
        type("blob sub_type text character set win1252", "'€ '", "text", "€ "),
        type(
            "blob sub_type text character set win1252",
            "rpad(cast('€' as blob sub_type text character set win1252), 40000, '€')",
            "text",
            "€".repeat(40000)),
        type(
            "blob sub_type text character set utf8",
            "rpad(cast('é' as blob sub_type text character set utf8), 4001, 'é')",
            "text",
            "é".repeat(4001)));
  }
}
