package dev.waybill.connectors.mysql;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Design.Index;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tables' indexes, foreign keys and triggers. */
record KeyCatalog(MysqlDdl ddl, Catalog catalog) {
  static final String TRIGGERS =
      """
      select event_object_table, trigger_name from information_schema.triggers
      where event_object_schema = database() and {event_object_table}
      """;

  void describe() throws SQLException {
    catalog.each(
        """
        select table_name, index_name, non_unique, column_name, collation, sub_part, index_type
        from information_schema.statistics where table_schema = database() and {table_name}
        order by index_name, seq_in_index
        """,
        KeyCatalog::indexPart);
    describeReferences();
    catalog.each(TRIGGERS, (table, row) -> table.leave("trigger " + row.getString(2)));
  }

  private static void indexPart(Designs.Builder table, ResultSet row) throws SQLException {
    String index = row.getString(2);
    String column = row.getString(4);
    if (column == null || !Set.of("BTREE", "HASH", "LSMTREE").contains(row.getString(7))) {
      table.oddIndex(index);
      return;
    }
    Index.Role role =
        index.equals("PRIMARY")
            ? Index.Role.PRIMARY
            : row.getBoolean(3) ? Index.Role.PLAIN : Index.Role.UNIQUE;
    table.indexPart(index, role, column, Catalog.text(row, 5).equals("D"));
    if (row.getString(6) != null) {
      table.leave("the prefix length of index " + index);
    }
  }

  /**
   * MariaDB hides referential_constraints from a user with SELECT alone, but not the definition.
   */
  private void describeReferences() throws SQLException {
    Map<TableName, String> definitions = new HashMap<>();
    catalog.each(
        """
        select table_name, constraint_name, column_name, referenced_table_name, referenced_column_name,
          if(referenced_table_schema = table_schema, '', referenced_table_schema)
        from information_schema.key_column_usage
        where table_schema = database() and referenced_table_name is not null and {table_name}
        order by constraint_name, ordinal_position
        """,
        (table, row) -> {
          TableName name = Catalog.table(row);
          if (!definitions.containsKey(name)) {
            definitions.put(
                name,
                Jdbc.one(
                    catalog.connection(),
                    "show create table " + ddl.quote(name),
                    shown -> shown.getString(2)));
          }
          String opening = "CONSTRAINT " + ddl.quote(row.getString(2)) + " FOREIGN KEY";
          String line =
              definitions
                  .get(name)
                  .lines()
                  .filter(each -> each.strip().startsWith(opening))
                  .collect(joining());
          table.referencePart(
              row.getString(2),
              row.getString(3),
              new TableName(row.getString(6), row.getString(4)),
              row.getString(5),
              action("DELETE", line),
              action("UPDATE", line));
        });
  }

  private static @Nullable String action(String event, String definition) {
    Matcher action =
        Pattern.compile("ON " + event + " (CASCADE|SET NULL)")
            .matcher(definition.substring(definition.lastIndexOf(')') + 1));
    return action.find() ? action.group(1) : null;
  }
}
