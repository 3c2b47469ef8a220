package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.load.LedgerEntry;
import dev.waybill.connectors.load.LedgerEntry.Slot;
import dev.waybill.connectors.load.LedgerEntry.State;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The tables {@code loads} and {@code chunks}: who loads each table, and which chunks have landed.
 */
final class Ledger {
  /** The OID of a row's table, or NULL if it is gone. Needs no privilege on its schema. */
  static final String TABLE_OID =
      """
      (select c.oid from pg_class c join pg_namespace n on n.oid = c.relnamespace
       where n.nspname = table_schema::name and c.relname = table_name::name)
      """;

  /** A condition for the rows of some tables, bound by {@link Catalog#names}. */
  static final String AMONG =
      " (table_schema, table_name) in (select * from unnest(?::text[], ?::text[]))";

  private Ledger() {}

  static List<LedgerEntry> read(Connection connection) throws SQLException {
    Map<TableName, List<Slot>> slots = new HashMap<>();
    Jdbc.list(
        connection,
        """
        select table_schema, table_name, chunk, relation, split_column, lower_bound, upper_bound,
               planned_bytes, planned_rows, landed, rows, rejected
        from waybill.chunks join waybill.loads using (generation, table_schema, table_name)
        order by chunk
        """,
        row -> slots.computeIfAbsent(Catalog.name(row), table -> new ArrayList<>()).add(slot(row)));
    return Jdbc.list(
        connection,
        """
        select table_schema, table_name, generation, origin, source, layout, state, staging
        from waybill.loads where table_id is null or table_id = %s order by 1, 2
        """
            .formatted(TABLE_OID),
        row ->
            new LedgerEntry(
                Catalog.name(row),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                State.valueOf(row.getString(7)),
                row.getString(8) == null ? null : new TableName("waybill", row.getString(8)),
                slots.getOrDefault(Catalog.name(row), List.of())));
  }

  private static Slot slot(ResultSet row) throws SQLException {
    Range range =
        new Range(
            row.getString(4),
            row.getString(5),
            row.getString(6),
            row.getString(7),
            row.getLong(8),
            row.getLong(9));
    return new Slot(row.getInt(3), range, row.getBoolean(10), row.getLong(11), row.getLong(12));
  }

  /** Makes the entries' tables this run's, with the steps that earlier runs left for them. */
  static void takeOver(Connection connection, String run, List<LedgerEntry> entries)
      throws SQLException {
    Object[] tables = Catalog.names(entries.stream().map(LedgerEntry::table).toList());
    String ours = Sql.literal(run);
    Jdbc.update(
        connection,
        """
        with earlier as (delete from waybill.loads where %s returning *),
             remade as (select table_schema, table_name from earlier where table_id <> %s),
             stale as (delete from waybill.steps where generation in (select generation from earlier)
                         and (phase = 'TABLES' or (table_schema, table_name) in (table remade)
                              or (%2$s is null and what not like 'checks of domain %%'))
                       returning id)
        update waybill.steps set generation = %s
        where generation in (select generation from earlier) and id not in (table stale)
        """
            .formatted(AMONG, TABLE_OID, ours),
        tables);
    JsonRows loads =
        new JsonRows(
            "loads",
            "table_schema, table_name, generation, origin, source, layout, state, staging");
    JsonRows chunks =
        new JsonRows(
            "chunks",
            """
            table_schema, table_name, generation, chunk, relation, split_column, lower_bound,
            upper_bound, planned_bytes, planned_rows, landed, rows, rejected
            """);
    for (LedgerEntry entry : entries) {
      String schema = entry.table().schema();
      String name = entry.table().name();
      TableName staging = entry.staging();
      loads.add(
          schema,
          name,
          run,
          entry.origin(),
          entry.source(),
          entry.layout(),
          entry.state(),
          staging == null ? null : staging.name());
      for (Slot slot : entry.chunks()) {
        Range range = slot.range();
        chunks.add(
            schema,
            name,
            run,
            slot.number(),
            range.relation(),
            range.column(),
            range.from(),
            range.to(),
            range.bytes(),
            range.rows(),
            slot.landed(),
            slot.rows(),
            slot.rejected());
      }
      if (entry.rejected() > 0) {
        Jdbc.update(
            connection,
            "update waybill.rejects set generation = ? where (generation, table_schema, table_name) = (?, ?, ?)",
            run,
            entry.generation(),
            schema,
            name);
      }
    }
    loads.insert(connection);
    chunks.insert(connection);
  }

  static void remove(Connection connection, List<TableName> tables) throws SQLException {
    Jdbc.update(connection, "delete from waybill.loads where" + AMONG, Catalog.names(tables));
  }
}
