package dev.waybill.connectors.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.BadValue;
import dev.waybill.connectors.values.RowConverter;
import dev.waybill.connectors.values.Transfer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Two databases with the same user types under different OIDs, for one-line tests of a value. */
public final class TypeBench {
  private static final String TYPES =
      """
      create extension citext; create extension hstore; create extension lo;
      create type mood as enum ('sad', 'ok', 'OK');
      create type pair as (a int, b text);
      create type flipped as (b text, a int);
      create type span as range (subtype = float8);
      create domain price as numeric(6,2);
      create domain code as varchar(3);
      create domain codes as varchar(3)[];
      create domain page as xml;
      create collation blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
      """;

  private final TestDatabase sourceDatabase = newDatabase();
  private final Connection source = sourceDatabase.begin();
  private final Connection target = newDatabase().begin();
  private int tables;

  public TypeBench() throws SQLException {}

  private static TestDatabase newDatabase() {
    return TestServer.first().newDatabase("encoding 'UTF8' template template0").run(TYPES);
  }

  public TestDatabase sourceDatabase() {
    return sourceDatabase;
  }

  public TypedTable sourceTable(String definition) throws SQLException {
    return TypedTable.create(source, "public.t" + tables++, definition);
  }

  public TypedTable targetTable(String definition) throws SQLException {
    return TypedTable.create(target, "public.t" + tables++, definition);
  }

  /** A source table of one column that holds the values and a NULL. */
  public TypedTable column(String type, String... values) throws SQLException {
    return filled(sourceTable("(v " + type + ")"), values);
  }

  /** Each value arrives in a column of its own type, which prints it as it is written here. */
  public void keeps(String type, String... values) throws Exception {
    TypedTable from = column(type, values);
    Transfer transfer = Transfer.between(from.field().type(), from.field().type()).orElseThrow();
    assertThat(converter(transfer).passesThrough()).as(type).isTrue();
    assertThat(copied(from, type)).as(type).containsExactly(values);
  }

  public void converts(String fromType, String value, String toType, String expected)
      throws Exception {
    assertThat(copied(column(fromType, value), toType)).containsExactly(expected);
  }

  public void rejects(String fromType, String value, String toType) {
    assertThatThrownBy(() -> copied(column(fromType, value), toType), "%s as %s", value, toType)
        .isInstanceOf(BadValue.class);
  }

  public Optional<Transfer> transfer(String fromType, String toType) throws SQLException {
    return Transfer.between(column(fromType).field().type(), column(toType).field().type());
  }

  /** Whether the values compare equal. The server's hash must agree wherever it may be used. */
  public boolean equal(String fromType, String from, String toType, String to) throws Exception {
    return equal(column(fromType, from), filled(targetTable("(v " + toType + ")"), to), 7);
  }

  public static boolean equal(TypedTable from, TypedTable to, long seed) throws Exception {
    List<Comparison> columns = from.comparedWith(to);
    boolean equal =
        from.digest(columns, Side.SOURCE, seed).equals(to.digest(columns, Side.TARGET, seed));
    if (ServerHash.suits(columns)) {
      assertThat(
              from.serverDigest(columns, Side.SOURCE, seed)
                  .equals(to.serverDigest(columns, Side.TARGET, seed)))
          .as("the server's verdict on %s", from.fields())
          .isEqualTo(equal);
    }
    return equal;
  }

  /** Forgets every table, and any failure. */
  public void reset() throws SQLException {
    for (Connection connection : List.of(source, target)) {
      connection.rollback();
      Jdbc.execute(connection, SessionSettings.sql(Duration.ofSeconds(30)));
    }
  }

  /** Copies the column, checks that the copy compares equal, and gives the server's text of it. */
  public List<String> copied(TypedTable from, String toType) throws Exception {
    TypedTable to = targetTable("(v " + toType + ")");
    Transfer transfer = Transfer.between(from.field().type(), to.field().type()).orElseThrow();
    RowConverter converter = converter(transfer);
    RowBuffer out = new RowBuffer(16);
    for (Row row : from.read(List.of(from.field().as(transfer.read())))) {
      converter.convert(row, out);
    }
    to.write(out, transfer.written());
    assertThat(equal(from, to, 7)).as("%s equals its copy as %s", from.field(), toType).isTrue();
    assertThat(from.comparedWith(to).get(0).source().type()).isEqualTo(transfer.viaText().read());
    String text = toType.matches("xml|public.page") ? "v::text" : "format('%s', v)";
    return Jdbc.list(
        target,
        "select " + text + " from " + to.name() + " where num_nulls(v) = 0",
        row -> row.getString(1));
  }

  private static RowConverter converter(Transfer transfer) {
    return RowConverter.of(
        List.of(new Field("v", "v", transfer.read())),
        List.of(new Field("v", "v", transfer.written())));
  }

  private static TypedTable filled(TypedTable table, String... values) throws SQLException {
    StringBuilder insert = new StringBuilder("insert into $table values (null)");
    for (String value : values) {
      insert.append(", (").append(value == null ? "null" : Sql.literal(value)).append(')');
    }
    table.run(insert.toString());
    return table;
  }
}
