package dev.waybill.connectors.sqlite;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Default;
import dev.waybill.connectors.design.Design;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.rows.ValueType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes one table from its pragmas, which cost no round trip. */
final class TableCatalog {
  static final String TRIGGERS =
      "select name, sql from sqlite_schema where type = 'trigger' and tbl_name = ? collate nocase order by rowid";

  /** A key names its parent as it was typed: in any letter case, and perhaps without columns. */
  private static final String REFERENCES =
      """
      select k.id, k."from", k."table", k.on_update, k.on_delete,
        p.name as parent, c.name as parent_column, c.type as parent_type
      from pragma_foreign_key_list(?) k
      left join sqlite_schema p on p.type = 'table' and p.name = k."table" collate nocase
      left join pragma_table_xinfo(p.name) c
        on iif(k."to" is null, c.pk = k.seq + 1, c.name = k."to" collate nocase)
      """;

  private static final int HIDDEN_BY_MODULE = 1;

  private final Connection connection;
  private final TableName table;
  private final Designs.Builder into;
  private final Definition definition;

  TableCatalog(Connection connection, TableName table, Designs.Builder into) throws SQLException {
    this.connection = connection;
    this.table = table;
    this.into = into;
    this.definition = Definition.of(connection, table);
  }

  void describe() throws SQLException {
    List<String> key = primaryKey();
    // Only a key that is the row's own number has no index.
    boolean isRowId =
        key.size() == 1 && !exists("pragma_index_list(?) where origin = 'pk'", table.name());
    List<String> nullableKey = new ArrayList<>();
    each(
        "select * from pragma_table_xinfo(?) where hidden <> " + HIDDEN_BY_MODULE,
        row -> {
          String name = row.getString("name");
          boolean notNull = row.getBoolean("notnull") || (isRowId && key.contains(name));
          into.column(
              new Field(name, SqliteDdl.quoted(name), type(name, row.getString("type"))), notNull);
          describeDefault(name, row.getString("dflt_value"));
          if (row.getInt("hidden") > HIDDEN_BY_MODULE) {
            into.generated(name);
          }
          if (!notNull && key.contains(name)) {
            nullableKey.add(name);
          }
        });
    describeKey(key, nullableKey);
    if (isRowId) {
      into.counter(key.get(0), nextRowId(key.get(0)));
    }
    describeIndexes();
    describeReferences();
    describeRest();
  }

  /** A foreign key's column often has no type, and is then meant to have its parent's. */
  private ValueType type(String column, String declared) throws SQLException {
    if (!declared.isEmpty()) {
      return SqliteTypes.of(declared);
    }
    String query =
        "select parent_type from (" + REFERENCES + ") where `from` = ? and parent_type is not null";
    List<String> parents =
        Jdbc.list(connection, query, row -> row.getString(1), table.name(), column);
    return SqliteTypes.of(parents.isEmpty() ? declared : parents.get(0));
  }

  private void describeDefault(String column, @Nullable String sql) {
    if (sql != null
        && (sql.equals(SqliteDdl.INSTANT_NOW)
            || sql.matches("(?i)(date|time|datetime)\\('now'\\)"))) {
      into.defaultValue(column, new Default.Now());
    } else {
      into.defaultSql(column, sql);
    }
  }

  /** SQLite lets a primary key hold NULLs, which elsewhere only a unique index may. */
  private void describeKey(List<String> key, List<String> nullable) throws SQLException {
    Design.Index.Role role = Design.Index.Role.PRIMARY;
    for (String column : nullable) {
      if (exists(
          SqliteDdl.quoted(table.name()) + " where " + SqliteDdl.quoted(column) + " is null")) {
        role = Design.Index.Role.UNIQUE;
        into.leave("the primary key, which holds NULLs and becomes a unique index,");
      }
    }
    for (String column : key) {
      into.indexPart("sqlite_primary", role, column, false);
    }
  }

  private long nextRowId(String column) throws SQLException {
    String largest =
        "select max(%s) from %s"
            .formatted(SqliteDdl.quoted(column), SqliteDdl.quoted(table.name()));
    long last = Jdbc.one(connection, largest, row -> Math.max(0, row.getLong(1)));
    if (definition.has("autoincrement")) {
      last =
          Math.max(
              last,
              Jdbc.one(
                  connection,
                  "select max(seq) from sqlite_sequence where name = ?",
                  row -> row.getLong(1),
                  table.name()));
    }
    return last == Long.MAX_VALUE ? last : last + 1;
  }

  private void describeIndexes() throws SQLException {
    each(
        """
        select i.name as index_name, i."unique", i.partial, c.name, c."desc", c.coll
        from pragma_index_list(?) i, pragma_index_xinfo(i.name) c
        where c.key and i.origin <> 'pk' order by i.seq desc, c.seqno
        """,
        row -> {
          String index = row.getString("index_name");
          String column = row.getString("name");
          if (column == null || row.getBoolean("partial")) {
            into.oddIndex(index);
            return;
          }
          into.indexPart(
              index,
              row.getBoolean("unique") ? Design.Index.Role.UNIQUE : Design.Index.Role.PLAIN,
              column,
              row.getBoolean("desc"));
          if (!row.getString("coll").equalsIgnoreCase("binary")) {
            into.leave("collation " + row.getString("coll") + " of index " + index);
          }
        });
  }

  private void describeReferences() throws SQLException {
    Set<String> dangling = new HashSet<>();
    each(
        REFERENCES + " where c.name is null",
        row -> {
          dangling.add(row.getString("id"));
          into.leave("foreign key to " + row.getString("table") + ", which has no such key,");
        });
    each(
        REFERENCES + " order by k.id desc, k.seq",
        row -> {
          if (!dangling.contains(row.getString("id"))) {
            into.referencePart(
                row.getString("id"),
                row.getString("from"),
                new TableName("", row.getString("parent")),
                row.getString("parent_column"),
                row.getString("on_delete"),
                row.getString("on_update"));
          }
        });
  }

  private void describeRest() throws SQLException {
    each(TRIGGERS, row -> into.leave("trigger " + row.getString("name")));
    for (String clause : List.of("CHECK", "COLLATE", "ON CONFLICT", "INITIALLY DEFERRED")) {
      if (definition.has(clause.replace(" ", "\\s+"))) {
        into.leave("each " + clause + " clause");
      }
    }
  }

  private List<String> primaryKey() throws SQLException {
    return Jdbc.list(
        connection,
        "select name from pragma_table_xinfo(?) where pk order by pk",
        row -> row.getString(1),
        table.name());
  }

  private boolean exists(String rows, Object... parameters) throws SQLException {
    return Jdbc.one(
        connection,
        "select exists (select 1 from " + rows + ")",
        row -> row.getBoolean(1),
        parameters);
  }

  private void each(String query, Jdbc.Visitor visitor) throws SQLException {
    Jdbc.each(connection, query, visitor, table.name());
  }
}
