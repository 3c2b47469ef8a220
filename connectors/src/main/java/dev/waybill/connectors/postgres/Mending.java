package dev.waybill.connectors.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.postgres.schema.SetAside;
import dev.waybill.connectors.repair.RepairTransaction;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.options.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A repair. Fixes wait in temporary tables. Then the foreign keys go, so that nothing cascades; all
 * old rows are deleted before any new one is inserted, so that values may swap under a unique key;
 * and the foreign keys come back, checked. An update keeps the columns that only the target has.
 */
final class Mending implements RepairTransaction {
  static final List<Field> LOCATOR =
      List.of(
          new Field("waybill_table", "tableoid::int8", ValueType.of(Kind.INT64, "bigint")),
          new Field("waybill_row", "ctid::text", ValueType.of(Kind.TEXT, "text")));
  private static final List<Field> STORED_LOCATOR =
      LOCATOR.stream().map(field -> new Field(field.name(), field.name(), field.type())).toList();
  private static final String LOCATES =
      "t.ctid = f.waybill_row::tid and t.tableoid = f.waybill_table::oid";

  private final Connections.Session session;
  private final Runnable releaseSnapshot;
  private final Map<TableName, Waiting> tables = new LinkedHashMap<>();

  private record Waiting(
      TableLoad load, String relation, TableName removed, TableName added, String kept) {}

  /**
   * Under the proof's snapshot, a row that someone has changed since is an error and not a guess.
   */
  Mending(Connections connections, String snapshot, Runnable releaseSnapshot) {
    this.session =
        connections.dedicated(
            "set transaction isolation level repeatable read" + PostgresReader.joining(snapshot));
    this.releaseSnapshot = releaseSnapshot;
  }

  @Override
  public void remove(TableLoad table, RowBuffer locators) {
    stage(table, Waiting::removed, STORED_LOCATOR, locators);
  }

  @Override
  public void add(TableLoad table, RowBuffer rows) {
    stage(
        table,
        Waiting::added,
        Stream.concat(table.written().stream(), STORED_LOCATOR.stream()).toList(),
        rows);
  }

  private void stage(
      TableLoad table, Function<Waiting, TableName> which, List<Field> fields, RowBuffer rows) {
    if (rows.size() > 0) {
      run(
          connection ->
              CopyIn.write(
                  connection,
                  which.apply(waiting(connection, table)),
                  fields,
                  rows.array(),
                  0,
                  rows.size()));
    }
  }

  private Waiting waiting(Connection connection, TableLoad load) throws SQLException {
    Waiting waiting = tables.get(load.table());
    if (waiting == null) {
      String relation = Catalog.ownRows(connection, List.of(load.table())).get(0);
      // Row addresses hold only until a rewrite. This reaches the partitions; a query's lock may
      // not.
      Sql.execute(connection, "lock table " + relation + " in access share mode");
      int number = tables.size();
      waiting =
          new Waiting(
              load,
              relation,
              new TableName("pg_temp", "removed_" + number),
              new TableName("pg_temp", "added_" + number),
              "pg_temp.kept_" + number);
      Sql.execute(
          connection, temporary(Sql.quote(waiting.removed), List.of(), relation) + " with no data");
      Sql.execute(
          connection,
          temporary(Sql.quote(waiting.added), load.written(), relation) + " with no data");
      tables.put(load.table(), waiting);
    }
    return waiting;
  }

  private static String temporary(String name, List<Field> columns, String relation) {
    String list =
        Stream.concat(
                columns.stream().map(column -> "t." + column.sql()),
                LOCATOR.stream().map(field -> "t." + field.sql() + " as " + field.name()))
            .collect(joining(", "));
    return "create temporary table %s on commit drop as select %s from %s t"
        .formatted(name, list, relation);
  }

  @Override
  public void commit() {
    // Its locks would block the dropping of keys; this transaction has locks of its own.
    releaseSnapshot.run();
    if (!tables.isEmpty()) {
      run(this::apply);
    }
  }

  private void apply(Connection connection) throws SQLException {
    SetAside keys = SetAside.forWritingInAnyOrder(connection, tables.keySet());
    Refusal.ifAny(Stream.concat(keys.problems().stream(), rules(connection).stream()).toList());
    Sql.execute(connection, keys.removal());
    List<String> inserts = new ArrayList<>();
    for (Table table : Catalog.describe(connection, List.copyOf(tables.keySet()))) {
      Waiting waiting = requireNonNull(tables.get(table.name()));
      List<Field> written = waiting.load.written();
      Set<String> names = written.stream().map(Field::name).collect(toSet());
      List<Field> kept =
          table.columns().stream()
              .filter(column -> !column.generated() && !names.contains(column.name()))
              .map(Column::field)
              .toList();
      String removed = Sql.quote(waiting.removed);
      String added = Sql.quote(waiting.added);
      Sql.execute(connection, "analyze " + removed + ", " + added);
      if (kept.isEmpty()) {
        inserts.add(insert(table.name(), written, added));
      } else {
        Sql.execute(
            connection,
            temporary(waiting.kept, kept, waiting.relation)
                + " join "
                + added
                + " f on "
                + LOCATES);
        List<Field> all = Stream.concat(written.stream(), kept.stream()).toList();
        inserts.add(
            insert(
                table.name(),
                all,
                added + " join " + waiting.kept + " using (waybill_table, waybill_row)"));
        inserts.add(insert(table.name(), written, added + " where waybill_row is null"));
      }
      Sql.execute(
          connection,
          "delete from %s t using %s f where %s".formatted(waiting.relation, removed, LOCATES));
    }
    Sql.execute(connection, String.join(";", inserts));
    Steps.execute(connection, keys.restoration());
    connection.commit();
  }

  /** A rule would send the deletes and inserts elsewhere, or swallow them. */
  private List<String> rules(Connection connection) throws SQLException {
    String query =
        """
        select wanted.schema, wanted.name, quote_ident(r.rulename) from %s
        join pg_rewrite r on r.ev_class = c.oid and r.ev_type in ('3', '4') and r.ev_enabled <> 'D'
        """
            .formatted(Catalog.WANTED);
    return Sql.list(
        connection,
        query,
        row ->
            "Rule %1$s would rewrite the repair of %2$s. First run: ALTER TABLE %3$s DISABLE RULE %1$s;"
                .formatted(row.getString(3), Catalog.name(row), Sql.quote(Catalog.name(row))),
        Catalog.names(tables.keySet()));
  }

  private static String insert(TableName table, List<Field> fields, String from) {
    String columns = fields.stream().map(Field::sql).collect(joining(", "));
    return "insert into %s %s overriding system value select %s from %s"
        .formatted(Sql.quote(table), fields.isEmpty() ? "" : "(" + columns + ")", columns, from);
  }

  /** Whatever the server refuses, it has rolled back. Only a broken connection leaves doubt. */
  private void run(Connections.Action action) {
    try {
      session.run(action);
    } catch (Failure failure) {
      if (!(failure.getCause() instanceof SQLException cause)
          || Errors.state(cause).startsWith("08")
          || Errors.state(cause).startsWith("57")) {
        throw failure;
      }
      if (Errors.state(cause).equals("40001")) {
        throw new Refusal(
            "Someone changed the target's rows during the repair. Stop writes to it, and run the repair again.");
      }
      throw new Refusal(
          Errors.blamesRow(cause)
              ? "The target refuses the repair: "
                  + Errors.words(cause)
                  + ". Choose the related tables too, or fix that row."
              : String.valueOf(failure.getMessage()));
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
