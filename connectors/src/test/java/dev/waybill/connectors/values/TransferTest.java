package dev.waybill.connectors.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.postgres.TypeBenchTestBase;
import dev.waybill.connectors.postgres.TypedTable;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransferTest extends TypeBenchTestBase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int4 | 5 | int8 | 5
          int8 | -32768 | int2 | -32768
          int8 | -9223372036854775808 | numeric | -9223372036854775808
          int4 | 10000 | numeric(7,2) | 10000.00
          int4 | 0 | numeric(2,2) | 0.00
          int4 | 1200 | numeric(2,-2) | 1200
          int8 | 1152921504606846976 | real | 1.1529215e+18
          int2 | 1 | bool | t
          bool | f | int8 | 0
          numeric | -9223372036854775808.00 | int8 | -9223372036854775808
          numeric | 9223372036854775807 | int8 | 9223372036854775807
          numeric | 2.500 | numeric(2,1) | 2.5
          numeric | NaN | numeric(2,1) | NaN
          numeric(4,1) | 2.5 | numeric(6,3) | 2.500
          numeric | 0.1 | real | 0.1
          numeric | 1e23 | float8 | 9.999999999999999e+22
          numeric | -Infinity | float8 | -Infinity
          float8 | 2.5 | numeric(9,2) | 2.50
          float8 | 2e23 | numeric | 200000000000000000000000
          float8 | 4.2E+9 | numeric | 4200000000
          float8 | -0.00007 | numeric | -0.00007
          float8 | NaN | numeric(3) | NaN
          real | 0.1 | numeric | 0.1
          real | 0.1 | float8 | 0.10000000149011612
          float8 | -0 | real | -0
          text | 🚀é | varchar(2) | 🚀é
          text | ab | char(3) | 'ab '
          char(5) | ab | varchar(2) | ab
          char(5) | ab | char(2) | ab
          char(2) | ab | char(3) | 'ab '
          bpchar | 'ab ' | text | 'ab '
          text | ok | public.mood | ok
          numeric | 205.500100000000 | text | 205.500100000000
          timestamptz | 0044-03-15 12:00+01 BC | text | 0044-03-15 11:00:00+00 BC
          bytea | \\x00ff | text | \\x00ff
          jsonb | {"a":1} | text | {"a": 1}
          inet | 10.0.0.1 | varchar(8) | 10.0.0.1
          public.pair | (,) | text | (,)
          text | {00112233445566778899AABBCCDDEEFF} | uuid | 00112233-4455-6677-8899-aabbccddeeff
          text | {"a":1,"a":2} | json | {"a":1,"a":2}
          text | [1e2, "\\u00e9"] | jsonb | [100, "é"]
          json | {"zz":1, "a":[2,1.0]} | jsonb | {"a": [2, 1.0], "zz": 1}
          jsonb | {"a":1} | json | {"a": 1}
          date | 0001-01-01 BC | timestamp(0) | 0001-01-01 00:00:00 BC
          date | -infinity | timestamp | -infinity
          timestamp | 1999-12-31 | date | 1999-12-31
          timestamp | infinity | date | infinity
          timestamp | 1999-12-31 23:59:59.12 | timestamp(2) | 1999-12-31 23:59:59.12
          timestamptz | infinity | timestamptz(0) | infinity
          time | 24:00 | time(0) | 24:00:00
          int[] | [0:0]={1} | bigint[] | [0:0]={1}
          int[] | {1} | numeric[] | {1}
          varchar(5)[] | {"a "} | text[] | {"a "}
          varchar(3)[] | {abc} | public.code[] | {abc}
          text[] | {ok} | public.mood[] | {ok}
          numeric(4,2)[] | {1.5} | public.price[] | {1.50}
          interval(2) | 1.25 s | interval | 00:00:01.25
          bit(3) | 101 | varbit | 101
          """)
  void convertsExactly(String from, String value, String to, String expected) throws Exception {
    bench.converts(from, value, to, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int4 | 32768 | int2
          int8 | -2147483649 | int4
          int2 | 7 | bool
          int4 | 16777217 | real
          int8 | 9223372036854775807 | float8
          int4 | 1000 | numeric(5,2)
          int4 | 1250 | numeric(2,-2)
          numeric | 0.0000000123 | int8
          numeric | 9223372036854775808 | int8
          numeric | -9223372036854775809 | int8
          numeric | 18446744073709551617 | int8
          numeric | 1e80 | int8
          numeric | NaN | int8
          numeric | 0.0000000123 | numeric(100,2)
          numeric(5,2) | 100 | numeric(5,3)
          numeric | Infinity | numeric(9,2)
          numeric | 0.10000000000000000001 | float8
          numeric | 1e400 | float8
          numeric | 1e-400 | float8
          float8 | 0.1 | real
          float8 | 1e300 | real
          float8 | 2.555 | numeric(9,2)
          float8 | -0 | numeric
          float8 | Infinity | numeric(9,2)
          text | 'ab ' | varchar(2)
          text | 'ab ' | char(5)
          bpchar | 'ab ' | char(5)
          char(3) | abc | char(2)
          int4 | 1000 | varchar(3)
          int[] | {1,2} | varchar(3)
          text | 1-1-1-1-1 | uuid
          text | {"a":1} x | json
          text | '' | json
          json | [{"a":1,"\\u0061":2}] | jsonb
          json | "\\u0000" | jsonb
          text | "\\ud800" | jsonb
          date | 294277-01-01 | timestamp
          timestamp | 1999-12-31 00:00:00.000001 | date
          timestamp | 1999-12-31 00:00:00.0001 | timestamp(3)
          time | 23:59:59.5 | time(0)
          """)
  void rejectsWhatWouldChange(String from, String value, String to) {
    bench.rejects(from, value, to);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float8 | int8
          timestamp | timestamptz
          timestamptz | timestamp
          date | timestamptz
          text | int4
          text | bytea
          text | inet
          interval | interval(0)
          interval | interval day
          numeric[] | numeric(5,2)[]
          numeric(5,2)[] | numeric(5,1)[]
          text[] | varchar(5)[]
          text[] | name[]
          float8[] | real[]
          timestamp[] | timestamptz[]
          timestamp(3)[] | timestamp(2)[]
          int[] | int4
          public.pair | public.flipped
          """)
  void refusesPairsThatCannotBeTrusted(String from, String to) throws Exception {
    assertThat(bench.transfer(from, to)).isEmpty();
  }

  @Test
  void jsonTooDeepToParseStillEqualsItsExactCopy() throws Exception {
    String deep = "[".repeat(1001) + "]".repeat(1001);
    bench.converts("jsonb", deep, "json", deep);
  }

  @Test
  void whatCanBeCopiedCanBeCompared() throws Exception {
    TypedTable table =
        bench.sourceTable(
            """
            (a bool, b int2, c int4, d int8, e real, f float8, g numeric, h text, i char(3), j bytea,
             k uuid, l date, m time, n timestamp, o timestamptz, p json, q jsonb, r int[], s xml)
            """);
    for (Field from : table.fields()) {
      for (Field to : table.fields()) {
        Optional<Transfer> transfer = Transfer.between(from.type(), to.type());
        if (transfer.isPresent()) {
          assertThat(Comparison.of(from, to).map(pair -> pair.source().type()))
              .as("%s to %s", from.type().name(), to.type().name())
              .contains(transfer.get().viaText().read());
        }
      }
    }
  }

  @Test
  void aBadValueNamesTheRemedyAndLeavesNoTrace() throws Exception {
    TypedTable from = bench.sourceTable("as select 1 id, repeat('é', 100000) note");
    TypedTable to = bench.targetTable("(id int8, note varchar(5))");
    Row row = from.read(from.fields()).get(0);
    RowBuffer out = new RowBuffer(16);
    out.beginRow(0);
    assertThatThrownBy(() -> RowConverter.of(from.fields(), to.fields()).convert(row, out))
        .isInstanceOfSatisfying(BadValue.class, bad -> assertThat(bad.column()).isEqualTo("note"))
        .hasMessageStartingWith("character varying(5) cannot hold '" + "é".repeat(60) + "...'")
        .hasMessageEndingWith("change the target column to text");
    assertThat(out.size()).isEqualTo(2);
  }
}
