package dev.waybill.connectors.postgres;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.digest.CanonicalRows;
import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ServerHashTest extends TypeBenchTestBase {
  /**
   * Each line is a type, then distinct values that some hash or equality of the server confuses.
   */
  private static final List<Lookalikes> LOOKALIKES =
      """
      bool|f|t
      int2|0|-1|1|-32768
      int4|0|-1|1|-2147483648
      int8|0|-1|1|4294967297|4294967296|-4294967297|-9223372036854775808|9223372036854775807
      real|0|-0|1|-1|1.0000001|NaN|Infinity|-Infinity
      float8|0|-0|1|-1|1.0000000000000002|5e-324|NaN|Infinity|-Infinity
      numeric|0|1|-1|10000|0.0001|NaN|Infinity|-Infinity|1.00000000000000000000000000001
      numeric(20,4)|0|1|-1|10000|100000000|0.0001|NaN
      text||a|a |A|ab|c|bc|NULL
      text collate public.blind||a|A
      char(3) collate public.blind||a|A| a
      bpchar|| |a|a  |A
      name||a|a |A
      public.citext||a|A
      public.mood|sad|ok|OK
      bytea||\\x00|\\x0000|a
      uuid|00000000-0000-0000-0000-000000000000|00000000-0000-0001-0000-000000000001
      date|2000-01-01|1999-12-31|4714-11-24 BC|5874897-12-31|5874897-12-30|infinity|-infinity
      time|00:00|24:00|00:00:00.000001|01:11:34.967297
      timestamp|$moments
      timestamptz|$moments
      json|null|{}|{ }|1|1.0|-1
      jsonb|null|{}|[]|[[]]|1|1.0|-1|[1]|"1"
      interval|0|1 day|24 hours|1 mon|30 days
      timetz|12:00+00|13:00+01
      int[]|{}|{NULL}|{0}|[0:0]={0}|{{0}}|{0,0}
      numeric[]|{1}|{-1}|{1.0}
      public.pair|(,)|(,"")|(0,)
      public.hstore||a=>NULL|a=>""
      inet|10.0.0.1|10.0.0.1/8
      xml|<a/>|<a></a>|<?xml version="1.0"?><a/>
      """
          .replace(
              "$moments",
              """
              2000-01-01|2000-01-01 01:11:34.967297|2000-01-01 00:00:00.000001|infinity|-infinity|\
              1999-12-31 23:59:59.999999|1999-12-31 22:48:25.032704|4714-11-24 BC|\
              294276-12-31 23:59:59.999999|294276-12-31 23:59:59.999998\
              """)
          .lines()
          .map(Lookalikes::parse)
          .toList();

  private record Lookalikes(String type, List<String> literals) {
    static Lookalikes parse(String line) {
      List<String> parts = List.of(line.split("\\|", -1));
      List<String> literals = new ArrayList<>(List.of("null"));
      parts.stream().skip(1).map(Sql::literal).forEach(literals::add);
      return new Lookalikes(parts.get(0), literals);
    }

    String any(Random random) {
      return literals.get(random.nextInt(literals.size()));
    }
  }

  @Test
  void noTwoPairsOfLookalikesHashAlike() throws Exception {
    for (Lookalikes values : LOOKALIKES) {
      TypedTable table = bench.sourceTable("(a %1$s, b %1$s)".formatted(values.type()));
      List<List<String>> rows = new ArrayList<>();
      values.literals().forEach(a -> values.literals().forEach(b -> rows.add(List.of(a, b))));
      fill(table, rows);
      List<Comparison> columns = table.comparedWith(table);
      List<Field> fields = columns.stream().map(Comparison::source).toList();
      String query = "select " + ServerHash.rowHash(fields, 0) + " from " + table.name();
      assertThat(Jdbc.list(table.connection(), query, row -> row.getObject(1)))
          .as(values.type())
          .doesNotContainNull()
          .doesNotHaveDuplicates();
      CanonicalRows canonical = CanonicalRows.of(columns, List.of(), Side.SOURCE, 0);
      assertThat(table.read(fields).stream().map(canonical::rowHash))
          .as(values.type())
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void randomTablesMatchOnlyWhenEqual() throws Exception {
    Random random = new Random(1);
    for (Lookalikes twice : LOOKALIKES) {
      Lookalikes other = LOOKALIKES.get(random.nextInt(LOOKALIKES.size()));
      List<Lookalikes> types = List.of(other, twice, twice);
      String definition = "(a %s, b %s, c %2$s)".formatted(other.type(), twice.type());
      TypedTable from = bench.sourceTable(definition);
      TypedTable to = bench.targetTable(definition);
      assertThat(ServerHash.suits(from.comparedWith(to))).isTrue();
      for (int round = 0; round < 20; round++) {
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < 4; row++) {
          rows.add(types.stream().map(type -> type.any(random)).toList());
        }
        List<List<String>> tampered = tampered(rows, twice, round, random);
        fill(from, rows);
        fill(to, tampered);
        assertThat(TypeBench.equal(from, to, random.nextLong()))
            .as("%s: %s against %s", definition, rows, tampered)
            .isEqualTo(sorted(rows).equals(sorted(tampered)));
      }
    }
  }

  @Test
  void takesTheNarrowestAndTheWidestTables() throws Exception {
    for (int width : List.of(0, 1600)) {
      String definition =
          IntStream.range(0, width)
              .mapToObj(at -> "c" + at + " int2")
              .collect(joining(",", "(", ")"));
      TypedTable table = bench.sourceTable(definition);
      table.run("insert into $table default values");
      assertThat(table.serverDigest(table.comparedWith(table), Side.SOURCE, 1).rows()).isOne();
    }
  }

  @Test
  void theProbeTellsEncodingsApart() throws Exception {
    String ours = probe(bench.sourceDatabase());
    TestServer server = TestServer.first();
    assertThat(probe(server.newDatabase("encoding 'UTF8' template template0"))).isEqualTo(ours);
    assertThat(probe(server.newDatabase("encoding 'LATIN1' template template0")))
        .isNotEqualTo(ours);
  }

  private static String probe(TestDatabase database) throws SQLException {
    try (Connection connection = database.begin()) {
      return Jdbc.one(connection, ServerHash.probe(), row -> row.getString(1));
    }
  }

  /** The rows in another order, and in four rounds of five with one fault. */
  private static List<List<String>> tampered(
      List<List<String>> rows, Lookalikes values, int round, Random random) {
    List<List<String>> copy = new ArrayList<>();
    rows.forEach(row -> copy.add(new ArrayList<>(row)));
    Collections.shuffle(copy, random);
    List<String> first = copy.get(0);
    switch (round % 5) {
      case 0 -> first.set(1, values.any(random));
      case 1 -> Collections.swap(first, 1, 2);
      case 2 -> first.set(1, copy.get(1).set(1, first.get(1)));
      case 3 -> copy.set(1, first);
      default -> {}
    }
    return copy;
  }

  private static List<String> sorted(List<List<String>> rows) {
    return rows.stream().map(List::toString).sorted().toList();
  }

  private static void fill(TypedTable table, List<List<String>> rows) throws SQLException {
    String values = rows.stream().map(row -> String.join(", ", row)).collect(joining("), ("));
    table.run("delete from $table; insert into $table values (" + values + ")");
  }
}
