package dev.waybill.connectors.digest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TypeBench;
import dev.waybill.connectors.postgres.TypeBenchTestBase;
import dev.waybill.connectors.postgres.TypedTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest extends TypeBenchTestBase {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          numeric(8,3) | 2.500 | numeric | 2.5
          numeric(8,3) | 2.500 | numeric(4,1) | 2.5
          numeric | 2.500 | numeric | 2.5
          numeric | 1e30 | float8 | 1e30
          int2 | 7 | numeric | 7.00
          float8 | 1152921504606846976 | int8 | 1152921504606846976
          float8 | NaN | float8 | -NaN
          real | NaN | float8 | NaN
          char(3) | a | char(9) | a
          varchar(3) | a | public.citext | a
          timestamp | 2024-03-31 02:30 | timestamptz | 2024-03-31 04:30+02
          json | {"zz":1, "a":[2,1e1]} | jsonb | {"a":[2,10.0],"zz":1}
          """)
  void equalValuesMatch(String fromType, String from, String toType, String to) throws Exception {
    assertThat(bench.equal(fromType, from, toType, to)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          numeric | 0.0000000123 | numeric(100,2) | 0
          numeric | 18446744073709551617 | int8 | 1
          float8 | 1e20 | float8 | 1.0000000000000002e20
          float8 | 0.1 | real | 0.1
          float8 | -0 | numeric | 0
          float8 | -0 | int4 | 0
          float8 | 2.5 | int4 | 2
          int8 | 9007199254740993 | float8 | 9007199254740992
          text | 'a ' | char(3) | a
          text | abc | varchar(2) | ab
          timestamp | 2024-01-01 00:00:00.000001 | timestamp(0) | 2024-01-01
          timestamp | 2024-01-01 00:00:00.000001 | date | 2024-01-01
          date | 586554-01-18 | timestamp | infinity
          text | sixteen letters! | uuid | 73697874-6565-6e20-6c65-747465727321
          text | { | jsonb | "{"
          json | {"a":[2,1]} | jsonb | {"a":[1,2]}
          json | {"a":1,"a":2} | jsonb | {"a":2}
          json | 0.10000000000000000001 | jsonb | 0.1
          json | "a b" | jsonb | "ab"
          json | "1" | jsonb | 1
          json | "\\ud800" | jsonb | "?"
          """)
  void unequalValuesDiffer(String fromType, String from, String toType, String to)
      throws Exception {
    assertThat(bench.equal(fromType, from, toType, to)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ('mo', 'on') | ('m', 'oon')
          (null, 'k') | ('k', null)
          ('NULL', 'k') | (null, 'k')
          ('a,', 'b') | ('a', ',b')
          ('', 'k') | (null, 'k')
          ('1', 'a'), ('1', 'a') | ('1', 'b'), ('1', 'b')
          (null, 'x') | (null, 'y')
          ('1', 'a'), ('2', 'b') | ('1', 'b'), ('2', 'a')
          """)
  void rowsKeepTheirBoundaries(String source, String target) throws Exception {
    TypedTable from = bench.sourceTable("(a text, b text)");
    TypedTable to = bench.targetTable("(a text, b text)");
    from.run("insert into $table values " + source);
    to.run("insert into $table values " + target);
    assertThat(TypeBench.equal(from, to, 1)).isFalse();
  }

  @Test
  void compositesCompareOnlyFieldForField() throws Exception {
    assertThat(
            Comparison.of(
                bench.column("public.pair").field(), bench.column("public.flipped").field()))
        .isEmpty();
  }
}
