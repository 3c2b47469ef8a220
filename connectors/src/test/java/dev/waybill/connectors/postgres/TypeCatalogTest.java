package dev.waybill.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Transfer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypeCatalogTest extends TypeBenchTestBase {
  @Test
  void plainTypesArriveExact() throws Exception {
    bench.keeps("boolean", "t", "f");
    bench.keeps("smallint", "-32768", "32767");
    bench.keeps("integer", "-2147483648");
    bench.keeps("bigint", "-9223372036854775808", "9223372036854775807");
    bench.keeps("real", "-0", "1e-45", "NaN", "-Infinity");
    bench.keeps("float8", "-0", "5e-324", "1.7976931348623157e+308", "NaN");
    bench.keeps("numeric", "0.000", "-0.00007", "NaN", "Infinity", "-Infinity");
    bench.keeps("numeric(3,-2)", "12300");
    bench.keeps("text", "", " a ", "🚀\n\\N");
    bench.keeps("char(4)", "ab  ");
    bench.keeps("bpchar", "ab  ", "ab");
    bench.keeps("name", "Name ");
    bench.keeps("bytea", "\\x", "\\x00ff");
    bench.keeps("uuid", "00112233-4455-6677-8899-aabbccddeeff");
    bench.keeps("date", "4714-11-24 BC", "5874897-12-31", "infinity", "-infinity");
    bench.keeps("time", "24:00:00", "00:00:00.000001");
    bench.keeps("timestamp", "2024-03-31 02:30:00.000001", "294276-12-31 23:59:59.999999");
    bench.keeps("timestamptz", "infinity", "-infinity", "12000-01-01 00:00:00+00");
    bench.keeps("json", "{\"a\":1,  \"a\":2}", "null");
    bench.keeps("jsonb", "{\"a\": 1.50}", "null");
  }

  @Test
  void nativeTypesArriveExact() throws Exception {
    bench.keeps("interval", "1 day", "24:00:00", "-1 mons +2 days -00:00:00.000001");
    bench.keeps("interval day to second(2)", "1 day 00:00:00.25");
    bench.keeps("timetz", "24:00:00-15:59");
    bench.keeps("money", "-$1,234.56");
    bench.keeps("bit(3)", "101");
    bench.keeps("varbit", "", "10");
    bench.keeps("\"char\"", "", "x");
    bench.keeps("inet", "10.0.0.1", "10.0.0.1/8", "::1");
    bench.keeps("cidr", "10.0.0.0/8");
    bench.keeps("macaddr8", "08:00:2b:01:02:03:04:05");
    bench.keeps("polygon", "((0.1,-0),(1e+300,2))");
    bench.keeps("oid", "4294967295");
    bench.keeps("pg_lsn", "16/B374D848");
    bench.keeps("tsvector", "", "'a':1A 'é':2");
    bench.keeps("tsquery", "", "'a' & !'b'");
    bench.keeps("jsonpath", "$.\"a\"[*]");
    bench.keeps("int[]", "{}", "[0:1]={1,NULL}", "{{1},{2}}");
    bench.keeps("varchar(2)[]", "{\"é \",\"\",\"a,\"}");
    bench.keeps("numrange", "empty", "(,1.50]");
    bench.keeps("int4multirange", "{[1,3),[5,7)}");
    bench.keeps("int2vector", "", "1 2");
    bench.keeps("regclass", "pg_class", "-", "99999999");
    bench.keeps("regtype[]", "{public.mood}");
    bench.keeps("aclitem", "postgres=r/postgres");
    bench.keeps("xml", "<?xml version=\"1.0\"?>\n<a/>", "text <b/>");
  }

  @Test
  void userTypesArriveExactUnderOtherOids() throws Exception {
    bench.keeps("public.mood", "ok", "OK");
    bench.keeps("public.mood[]", "{sad,NULL}");
    bench.keeps("public.pair", "(,)", "(1,\"\")");
    bench.keeps("public.pair[]", "{\"(1,a)\",NULL}");
    bench.keeps("public.span", "[0.1,2)");
    bench.keeps("public.span_multirange", "{[0.1,2)}");
    bench.keeps("public.price", "1.50");
    bench.keeps("public.price[]", "{1.50}");
    bench.keeps("public.codes", "{abc}");
    bench.keeps("public.codes[]", "{\"{abc,d}\"}");
    bench.keeps("public.page", "<?xml version=\"1.0\"?><a/>");
    bench.keeps("public.citext", "MiXed ");
    bench.keeps("public.citext[]", "{MiXed}");
    bench.keeps("public.hstore", "\"a\"=>NULL");
  }

  @Test
  void xmlKeepsItsDeclarationInAnArray() throws Exception {
    String declared = "{\"<?xml version=\\\"1.0\\\"?><a/>\"}";
    bench.copied(bench.column("xml[]", declared), "xml[]");
    assertThat(bench.equal("xml[]", declared, "xml[]", "{<a/>}")).isFalse();
  }

  @Test
  void onlyPortableTypesTravelInBinary() throws Exception {
    for (String type : List.of("interval", "text[]", "public.span", "public.hstore")) {
      assertThat(typeOf(type).kind()).as(type).isEqualTo(Kind.NATIVE);
    }
    for (String type : List.of("public.mood[]", "public.price[]", "regclass[]", "aclitem[]")) {
      assertThat(typeOf(type).kind()).as(type).isEqualTo(Kind.NATIVE_TEXT);
    }
  }

  @Test
  void aDomainKeepsItsNameAndTakesItsBase() throws Exception {
    assertThat(typeOf("public.price"))
        .isEqualTo(new ValueType(Kind.DECIMAL, 6, 2, "public.price", "numeric(6,2)", ""));
  }

  @Test
  void anotherVersionOfAnExtensionTravelsAsText() throws Exception {
    ValueType ours = typeOf("public.hstore");
    ValueType older = new ValueType(Kind.NATIVE, -1, 0, ours.name(), "hstore{1.4}", ours.encoder());
    assertThat(Transfer.between(ours, older)).contains(new Transfer(ours.asText(), older.asText()));
  }

  @Test
  void findsReferencesToLargeObjects() throws Exception {
    Connection connection = bench.column("int").connection();
    TypeCatalog types = TypeCatalog.read(connection);
    assertThat(
            Jdbc.list(
                connection,
                "select unnest('{oid,public.lo,int8,public.price}'::regtype[])::oid",
                row -> types.refersToLargeObject(row.getLong(1))))
        .containsExactly(true, true, false, false);
  }

  @Test
  void textIsNeverCutShortOnItsWayIn() throws Exception {
    for (String type : List.of("varchar(3)[]", "char(3)[]", "bit(3)[]", "public.codes")) {
      TypedTable table = bench.targetTable("(v " + type + ")");
      RowBuffer row = new RowBuffer(16);
      row.beginRow(1);
      row.addCell("{10101}".getBytes(UTF_8));
      assertThatThrownBy(() -> table.write(row, table.field().type().asText()), type)
          .hasMessageContaining("(3)");
      bench.reset();
    }
  }

  @Test
  void theDriverFetchesTheBytesThatCopySends() throws Exception {
    TestDatabase database = bench.sourceDatabase();
    String url =
        "jdbc:postgresql://127.0.0.1:%d/%s?prepareThreshold=-1&binaryTransferEnable=%s"
            .formatted(database.port(), database.name(), FieldSql.BINARY_OIDS);
    try (Connection connection = DriverManager.getConnection(url, database.user(), "")) {
      connection.setAutoCommit(false);
      TypedTable table =
          TypedTable.create(
              connection,
              "fetched",
              """
              as select true a, 1::int2 b, 2 c, 3::int8 d, 4::real e, 5::float8 f, 6::price g,
                'h'::name h, 'i '::bpchar i, 'j'::char(2) j, 'k'::code k, 'ok'::mood l,
                'M'::citext m, '\\x00'::bytea n, gen_random_uuid() o, current_date p, localtime q,
                localtimestamp r, now() s, '1'::json t, '1'::jsonb u, '{1}'::int[] v, (1, 'a')::pair w
              """);
      String columns = table.fields().stream().map(FieldSql::select).collect(joining(", "));
      List<Field> fields = table.fields();
      RowBuffer fetched = new RowBuffer(16);
      fetched.beginRow(fields.size());
      Jdbc.one(
          connection,
          "select " + columns + " from fetched",
          row -> {
            for (int column = 1; column <= fields.size(); column++) {
              fetched.addCell(row.getBytes(column));
            }
            return fetched;
          });
      Row copied = table.read(fields).get(0);
      assertThat(fetched.toByteArray()).isEqualTo(copied.toByteArray());
    }
  }

  private static ValueType typeOf(String type) throws SQLException {
    return bench.column(type).field().type();
  }
}
