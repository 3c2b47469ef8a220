package dev.waybill.connectors.mysql;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Default;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tables' columns, with their defaults, counters and checks. */
final class ColumnCatalog {
  private static final Pattern SEQUENCE =
      Pattern.compile("nextval\\(`(?:[^`]|``)+`\\.`((?:[^`]|``)+)`\\)");

  private final Server server;
  private final MysqlDdl ddl;
  private final Catalog catalog;
  private final Map<TableName, Long> counters = new HashMap<>();
  private final Set<List<String>> jsonColumns = new HashSet<>();

  ColumnCatalog(Server server, MysqlDdl ddl, Catalog catalog) {
    this.server = server;
    this.ddl = ddl;
    this.catalog = catalog;
  }

  void describe() throws SQLException {
    catalog.each(
        """
        select table_name, auto_increment, table_type, create_options, table_comment
        from information_schema.tables where table_schema = database() and {table_name}
        """,
        this::table);
    catalog.each(
        server.mariadb()
            ? """
            select table_name, constraint_name, check_clause from information_schema.check_constraints
            where constraint_schema = database() and {table_name}
            """
            : """
            select table_name, constraint_name, '' from information_schema.table_constraints
            where table_schema = database() and constraint_type = 'CHECK' and {table_name}
            """,
        this::check);
    catalog.each(
        """
        select table_name, column_name, column_type, collation_name, is_nullable, column_default, extra,
          generation_expression, column_comment
        from information_schema.columns where table_schema = database() and {table_name}
        order by ordinal_position
        """,
        this::column);
  }

  private void table(Designs.Builder table, ResultSet row) throws SQLException {
    counters.put(Catalog.table(row), Catalog.capped(row, 2));
    if (row.getString(3).equals("SYSTEM VERSIONED")) {
      table.leave("the history of rows");
    }
    if (Catalog.text(row, 4).contains("partitioned")) {
      table.leave("partitioning");
    }
    if (!Catalog.text(row, 5).isEmpty() && !row.getString(3).equals("VIEW")) {
      table.leave("comments");
    }
  }

  /** MariaDB's JSON is a longtext with a check of the column's name. */
  private void check(Designs.Builder table, ResultSet row) throws SQLException {
    String name = row.getString(2);
    if (row.getString(3).equals("json_valid(" + ddl.quote(name) + ")")) {
      jsonColumns.add(List.of(row.getString(1), name));
    } else {
      table.leave("check " + name);
    }
  }

  private void column(Designs.Builder table, ResultSet row) throws SQLException {
    String name = row.getString(2);
    String collation = Catalog.text(row, 4);
    boolean json =
        jsonColumns.contains(List.of(row.getString(1), name))
            && row.getString(3).equals("longtext")
            && collation.startsWith("utf8mb4");
    ValueType type = ddl.type(json ? "json" : declaration(row.getString(3), collation));
    table.column(new Field(name, ddl.quote(name), type), row.getString(5).equals("NO"));
    String extra = Catalog.text(row, 7).toLowerCase(Locale.ROOT);
    String filler = row.getString(6);
    if (extra.contains("auto_increment")) {
      table.counter(name, counters.getOrDefault(Catalog.table(row), 1L));
    } else if (!Catalog.text(row, 8).isEmpty()) {
      table.generated(name);
    } else if (filler != null) {
      describeDefault(
          table, name, type, server.mariadb() ? filler : mysqlDefault(filler, type, extra));
    }
    if (extra.contains("on update")) {
      table.leave("ON UPDATE of column " + name);
    }
    if (extra.contains("invisible")) {
      table.leave("the invisibility of column " + name);
    }
    if (!Catalog.text(row, 9).isEmpty()) {
      table.leave("comments");
    }
  }

  /** As Waybill would declare it: without a display width, or the collation of its own tables. */
  private String declaration(String type, String collation) {
    String plain =
        type.equals("tinyint(1)") || type.endsWith("zerofill")
            ? type
            : type.replaceFirst("^(\\w*int)\\(\\d+\\)", "$1");
    return collation.isEmpty() || collation.equals(server.exactCollation())
        ? plain
        : plain + " collate " + collation;
  }

  /**
   * As MariaDB would spell it. MySQL gives a constant bare, and an expression escaped once more.
   */
  private static String mysqlDefault(String filler, ValueType type, String extra) {
    if (extra.contains("default_generated")) {
      return filler.replaceAll("\\\\(.)", "$1").replaceFirst("^_utf8mb4'", "'");
    }
    return Declaration.of(type).base().equals("bit")
        ? filler
        : "'" + filler.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  private static void describeDefault(
      Designs.Builder table, String column, ValueType type, String sql) {
    List<String> strings = Declaration.strings(sql);
    Matcher sequence = SEQUENCE.matcher(sql);
    if (sequence.matches()) {
      table.defaultValue(
          column, new Default.Next(MysqlDictionary.name(sequence.group(1).replace("``", "`"))));
    } else if (sql.matches("b'[01]+'")) {
      table.defaultValue(
          column, new Default.Constant(new BigInteger(strings.get(0), 2).toString()));
    } else if (strings.size() != 1 || !sql.startsWith("'") || !sql.endsWith("'")) {
      table.defaultSql(column, sql);
    } else if (sql.contains("?") || type.kind() == Kind.BYTES) {
      // The catalog is in utf8mb3, and shows a question mark for what that lacks.
      table.defaultSql(column, "shown as " + sql);
    } else {
      table.defaultValue(
          column,
          new Default.Constant(strings.get(0) + (type.kind() == Kind.INSTANT ? "+00" : "")));
    }
  }
}
