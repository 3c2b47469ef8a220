package dev.waybill.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * One table's fixes, waiting in temporary tables.
 *
 * @param removed the locators of the rows to delete or to replace
 * @param added the rows to write, each with the locator of the row it replaces, if any
 */
record PendingFixes(TableLoad load, String relation, TableName removed, TableName added) {
  static final List<Field> LOCATOR =
      List.of(
          new Field("waybill_table", "tableoid::int8", ValueType.of(Kind.INT64, "bigint")),
          new Field("waybill_row", "ctid::text", ValueType.of(Kind.TEXT, "text")));

  /** Joins the table, as {@code t}, to fixes, as {@code f}. */
  static final String LOCATES = "t.ctid = f.waybill_row::tid and t.tableoid = f.waybill_table::oid";

  private static final List<Field> STORED_LOCATOR =
      LOCATOR.stream().map(field -> new Field(field.name(), field.name(), field.type())).toList();

  static PendingFixes create(Connection connection, TableLoad load, int number)
      throws SQLException {
    String relation = Catalog.ownRows(connection, List.of(load.table())).get(0);
    // Locators hold only until a rewrite. This reaches every partition; a query's lock may not.
    Jdbc.execute(connection, "lock table " + relation + " in access share mode");
    PendingFixes fixes =
        new PendingFixes(
            load,
            relation,
            new TableName("pg_temp", "removed_" + number),
            new TableName("pg_temp", "added_" + number));
    Jdbc.execute(connection, fixes.temporary(fixes.removed, List.of()) + " with no data");
    Jdbc.execute(connection, fixes.temporary(fixes.added, load.written()) + " with no data");
    return fixes;
  }

  void remove(Connection connection, RowBuffer locators) throws SQLException {
    CopyIn.write(connection, removed, STORED_LOCATOR, locators.array(), 0, locators.size());
  }

  void add(Connection connection, RowBuffer rows) throws SQLException {
    List<Field> fields = Stream.concat(load.written().stream(), STORED_LOCATOR.stream()).toList();
    CopyIn.write(connection, added, fields, rows.array(), 0, rows.size());
  }

  /** SQL that makes a temporary table of these columns and the locator. */
  String temporary(TableName name, List<Field> columns) {
    String list =
        Stream.concat(
                columns.stream().map(column -> "t." + column.sql()),
                LOCATOR.stream().map(field -> "t." + field.sql() + " as " + field.name()))
            .collect(joining(", "));
    return "create temporary table %s on commit drop as select %s from %s t"
        .formatted(Sql.quote(name), list, relation);
  }

  /** The locators of rows that nothing replaces. */
  String deletions() {
    return "(table %s except select waybill_table, waybill_row from %s)"
        .formatted(Sql.quote(removed), Sql.quote(added));
  }

  String delete(String locators) {
    return "delete from %s t using %s f where %s".formatted(relation, locators, LOCATES);
  }

  /** SQL that inserts the rows which replace none. */
  String insertNew() {
    return Sql.insert(
        load.table(), load.written(), Sql.quote(added) + " where waybill_row is null");
  }
}
