package dev.waybill.connectors.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.schema.SetAside;
import dev.waybill.options.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes fixes that {@link FixInPlace} cannot. The foreign keys go, so that nothing cascades; all
 * old rows are deleted before any new one is inserted, so that values may swap under a unique key;
 * and the foreign keys come back, checked. A replaced row keeps the columns that only the target
 * has.
 */
final class FixByReplacing {
  private FixByReplacing() {}

  static void run(Connection connection, Map<TableName, PendingFixes> tables) throws SQLException {
    SetAside keys = SetAside.forWritingInAnyOrder(connection, tables.keySet());
    Refusal.ifAny(keys.problems());
    Jdbc.execute(connection, keys.removal());
    List<String> inserts = new ArrayList<>();
    for (Table table : Catalog.describe(connection, List.copyOf(tables.keySet()))) {
      PendingFixes fixes = requireNonNull(tables.get(table.name()));
      inserts.add(replacements(connection, table, fixes));
      inserts.add(fixes.insertNew());
      Jdbc.execute(connection, fixes.delete(Sql.quote(fixes.removed())));
    }
    Jdbc.execute(connection, String.join(";", inserts));
    Steps.execute(connection, keys.restoration());
  }

  /** Saves the columns that only the target has, and gives the SQL that writes the rows back. */
  private static String replacements(Connection connection, Table table, PendingFixes fixes)
      throws SQLException {
    List<Field> written = fixes.load().written();
    Set<String> names = written.stream().map(Field::name).collect(toSet());
    List<Field> kept =
        table.columns().stream()
            .filter(column -> !column.generated() && !names.contains(column.name()))
            .map(Column::field)
            .toList();
    TableName saved = new TableName("pg_temp", "kept_" + fixes.added().name());
    String added = Sql.quote(fixes.added());
    Jdbc.execute(
        connection,
        fixes.temporary(saved, kept) + " join " + added + " f on " + PendingFixes.LOCATES);
    return Sql.insert(
        table.name(),
        Stream.concat(written.stream(), kept.stream()).toList(),
        added + " join " + Sql.quote(saved) + " using (waybill_table, waybill_row)");
  }
}
