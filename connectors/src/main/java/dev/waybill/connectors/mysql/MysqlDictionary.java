package dev.waybill.connectors.mysql;

import dev.waybill.connectors.Relation;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.design.Sequence;
import dev.waybill.connectors.jdbc.Dictionary;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables, sizes and sequences of the connection's database, from information_schema. */
record MysqlDictionary(Server server, MysqlDdl ddl, Grants grants) implements Dictionary {
  /**
   * Statistics may date from when a table was empty. A table that is this small is quick to count.
   */
  private static final int FEWEST_TRUSTED_ROWS = 20_000;

  private static final int LEAST_BYTES_PER_ROW = 18;
  private static final int USUAL_BYTES_PER_ROW = 128;

  static TableName name(String table) {
    return new TableName("", table);
  }

  /** The engines of the tables whose changes cannot be rolled back. */
  static Map<TableName, String> withoutTransactions(Connection connection) throws SQLException {
    Map<TableName, String> engines = new LinkedHashMap<>();
    Jdbc.each(
        connection,
        """
        select table_name, engine from information_schema.tables
        where table_schema = database() and table_type <> 'SEQUENCE' and engine not in ('InnoDB', 'RocksDB')
        order by table_name
        """,
        row -> engines.put(name(row.getString(1)), row.getString(2)));
    return engines;
  }

  @Override
  public List<Relation> relations(Connection connection) throws SQLException {
    boolean readsAll = grants.onDatabase("SELECT");
    return Jdbc.list(
        connection,
        """
        select table_name, table_type like '%VIEW' from information_schema.tables
        where table_schema = database() and table_type not in ('SEQUENCE', 'TEMPORARY') order by table_name
        """,
        row -> {
          TableName name = name(row.getString(1));
          return new Relation(
              name,
              0,
              row.getBoolean(2) ? Relation.Sort.VIEW : Relation.Sort.TABLE,
              List.of(),
              readsAll ? null : obstacle(name));
        });
  }

  /** Grants on columns will not do: the catalog hides the other columns. */
  private @Nullable String obstacle(TableName table) {
    return grants.missing(table.name(), List.of("SELECT")).isEmpty()
        ? null
        : "This user may not read all of %s. GRANT SELECT on the table, or --exclude it."
            .formatted(table);
  }

  @Override
  public void describe(Connection connection, Designs into) throws SQLException {
    Catalog catalog = new Catalog(connection, into);
    new ColumnCatalog(server, ddl, catalog).describe();
    new KeyCatalog(ddl, catalog).describe();
  }

  @Override
  public Map<TableName, Size> sizes(Connection connection, List<TableName> tables)
      throws SQLException {
    Map<TableName, Size> sizes = new HashMap<>();
    Jdbc.each(
        connection,
        """
        select table_name, data_length, table_rows from information_schema.tables
        where table_schema = database() and engine is not null
        """,
        row -> sizes.put(name(row.getString(1)), new Size(row.getLong(2), row.getLong(3))));
    sizes.keySet().retainAll(Set.copyOf(tables));
    for (Map.Entry<TableName, Size> table : sizes.entrySet()) {
      long bytes = table.getValue().bytes();
      long rows = table.getValue().rows();
      if (rows < FEWEST_TRUSTED_ROWS) {
        rows = count(connection, table.getKey());
      }
      // InnoDB counts rows as they come, and pages only now and then.
      table.setValue(
          new Size(bytes < rows * LEAST_BYTES_PER_ROW ? rows * USUAL_BYTES_PER_ROW : bytes, rows));
    }
    return sizes;
  }

  private long count(Connection connection, TableName table) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet count = statement.executeQuery("select count(*) from " + ddl.quote(table))) {
      return count.next() ? count.getLong(1) : 0;
    }
  }

  /** The server caches values, so the next one that is certain to be unused lies past its cache. */
  @Override
  public List<Sequence> sequences(Connection connection) throws SQLException {
    List<Sequence> sequences = new ArrayList<>();
    for (String name :
        strings(
            connection,
            "select table_name from information_schema.tables where table_schema = database() and table_type = 'SEQUENCE'")) {
      if (obstacle(name(name)) == null) {
        sequences.add(
            Jdbc.one(
                connection,
                "select next_not_cached_value, increment, minimum_value, maximum_value, cycle_option from "
                    + ddl.quote(name),
                row ->
                    new Sequence(
                        name(name),
                        Catalog.capped(row, 1),
                        // An increment of 0 stands for the server's auto_increment_increment.
                        row.getLong(2) == 0 ? 1 : row.getLong(2),
                        row.getLong(3),
                        Catalog.capped(row, 4),
                        row.getBoolean(5))));
      }
    }
    return sequences;
  }

  @Override
  public List<String> leftBehind(Connection connection) throws SQLException {
    List<String> all = new ArrayList<>();
    all.addAll(
        strings(
            connection,
            "select concat(lower(routine_type), ' ', routine_name) from information_schema.routines where routine_schema = database()"));
    all.addAll(
        strings(
            connection,
            "select concat('event ', event_name) from information_schema.events where event_schema = database()"));
    if (!grants.onDatabase("TRIGGER")) {
      all.add("any triggers, routines and events that this user may not see");
    }
    return all;
  }

  @Override
  public List<String> takenNames(Connection connection) throws SQLException {
    return strings(
        connection,
        "select distinct constraint_name from information_schema.key_column_usage where table_schema = database()");
  }

  private static List<String> strings(Connection connection, String query) throws SQLException {
    return Jdbc.list(connection, query, row -> row.getString(1));
  }
}
