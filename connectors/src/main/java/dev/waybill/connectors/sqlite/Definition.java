package dev.waybill.connectors.sqlite;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A table's CREATE statement, for what no pragma tells.
 *
 * @param keywords the statement without its comments, strings and quoted names
 */
record Definition(String keywords) {
  private static final Pattern INERT =
      Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|--[^\\n]*+|/\\*.*?\\*/");

  static Definition of(Connection connection, TableName table) throws SQLException {
    List<String> found =
        Jdbc.list(
            connection,
            "select sql from sqlite_schema where type = 'table' and name = ?",
            row -> row.getString(1),
            table.name());
    return new Definition(INERT.matcher(String.join("", found)).replaceAll(" "));
  }

  boolean has(String words) {
    return Pattern.compile("(?i)\\b" + words + "\\b").matcher(keywords).find();
  }
}
