package dev.waybill.connectors.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Relation;
import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Design;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.load.LedgerEntry;
import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.rows.Kind;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables where appended rows wait until they are proven. */
record JdbcStaging(JdbcDatabase database) {
  TableName name(int position) {
    String run = LogBook.id(new TableName("", database.endpoint().run())).substring(0, 8);
    return new TableName(
        database.naming().homeSchema(),
        database.naming().fold(LogBook.STAGING + run + "_" + position));
  }

  /** Makes the staging tables that the entries name, with their tables' columns and no keys. */
  void create(List<LedgerEntry> entries) {
    Map<TableName, TableName> wanted = new HashMap<>();
    entries.stream()
        .filter(entry -> !entry.into().equals(entry.table()))
        .forEach(entry -> wanted.put(entry.table(), entry.into()));
    for (Design table : database.designs(wanted.keySet())) {
      List<Column> columns =
          table.table().columns().stream()
              .filter(
                  column -> !column.generated() && column.field().type().kind() != Kind.UNMAPPED)
              .map(column -> new Column(column.field(), false, false, false))
              .toList();
      Table staging = new Table(requireNonNull(wanted.get(table.name())), columns, List.of());
      database.define(
          database
              .ddl()
              .createTable(
                  new Design(staging, Map.of(), Map.of(), List.of(), List.of(), List.of())));
    }
  }

  /** Drops the staging tables that no unpublished load names. */
  void sweep() {
    List<TableName> present =
        database.relations().stream()
            .filter(relation -> relation.sort() == Relation.Sort.STAGING)
            .map(Relation::name)
            .toList();
    Set<TableName> used =
        present.isEmpty()
            ? Set.of()
            : new JdbcLedger(database).read().stream().map(LedgerEntry::into).collect(toSet());
    present.stream()
        .filter(table -> !used.contains(table))
        .forEach(table -> database.define("drop table " + database.ddl().quote(table)));
  }

  void publish(List<TableLoad> loads) {
    try {
      Guarded.change(
          database,
          loads.stream().map(TableLoad::table).toList(),
          connection -> publish(connection, loads));
    } catch (Failure failure) {
      throw failure.blamesRow()
          ? new Failure(
              "Nothing was appended. " + failure.getMessage() + "\nFix that row on either side.",
              Failure.Cause.FINAL,
              failure.getCause())
          : failure;
    }
    sweep();
  }

  private void publish(Connection connection, List<TableLoad> loads) throws SQLException {
    for (TableLoad load : loads) {
      String claim =
          "{state} = 'PUBLISHED' where {table_id} = ? and {generation} = ? and {state} = 'LOADING'";
      if (database
              .logBook()
              .update(
                  connection,
                  LogTable.LOADS,
                  claim,
                  LogBook.id(load.table()),
                  database.endpoint().run())
          == 1) {
        refuseNulls(connection, load);
        String columns = load.written().stream().map(Field::sql).collect(joining(", "));
        String insert =
            "%s%s (%s) select %s from %s"
                .formatted(
                    database.dialect().writing().insertInto(),
                    database.ddl().quote(load.table()),
                    columns,
                    columns,
                    database.ddl().quote(load.into()));
        database.giving(
            connection, load.table(), load.written(), same -> Jdbc.execute(same, insert));
      }
    }
  }

  /** Some engines would put the next number or the time in the place of such a NULL. */
  private void refuseNulls(Connection connection, TableLoad load) throws SQLException {
    Designs designs = new Designs(List.of(load.table()));
    database.dialect().dictionary().describe(connection, designs);
    Design table = designs.build().get(0);
    for (Field field : load.written()) {
      Column column = table.column(field.name());
      String nulls =
          "select count(*) from %s where %s is null"
              .formatted(database.ddl().quote(load.into()), field.sql());
      if (column.notNull()
          && (table.counters().containsKey(column.name()) || field.type().kind().isMoment())
          && Jdbc.one(connection, nulls, row -> row.getLong(1)) > 0) {
        throw new Failure(
            "A row has NULL for column %s of %s, which is NOT NULL."
                .formatted(column.name(), load.table()),
            Failure.Cause.BAD_ROW,
            null);
      }
    }
  }
}
