package dev.waybill.connectors.postgres;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.load.LedgerEntry;
import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.postgres.schema.SetAside;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tables where appended rows wait until they are proven. */
final class Staging {
  private Staging() {}

  /** Drops the staging tables that these entries supersede, and makes the ones they name. */
  static void replace(Connection connection, List<LedgerEntry> entries) throws SQLException {
    Map<TableName, TableName> earlier = new HashMap<>();
    Jdbc.list(
        connection,
        "select table_schema, table_name, staging from waybill.loads where staging is not null",
        row -> earlier.put(Catalog.name(row), new TableName("waybill", row.getString(3))) == null);
    StringBuilder script = new StringBuilder();
    for (LedgerEntry entry : entries) {
      TableName old = earlier.get(entry.table());
      TableName staging = entry.staging();
      if (old != null && !old.equals(staging)) {
        script.append(drop(old));
      }
      if (staging != null && !staging.equals(old)) {
        script.append(
            "create table %s (like %s including defaults including constraints including generated including identity);"
                .formatted(Sql.quote(staging), Sql.quote(entry.table())));
      }
    }
    Jdbc.execute(connection, script.toString());
  }

  static String drop(TableName staging) {
    return "drop table if exists " + Sql.quote(staging) + ";";
  }

  static void publish(Connection connection, String run, List<TableLoad> loads)
      throws SQLException {
    String claim =
        "update waybill.loads set state = 'PUBLISHED' where generation = ? and staging is not null and state = 'LOADING' and not fenced";
    if (Jdbc.update(connection, claim, run) == 0) {
      return;
    }
    SetAside triggers =
        SetAside.forWriting(connection, loads.stream().map(TableLoad::table).collect(toSet()));
    Jdbc.execute(connection, triggers.removal());
    List<String> inserts =
        loads.stream()
            .map(load -> Sql.insert(load.table(), load.written(), Sql.quote(load.into())))
            .toList();
    try {
      Jdbc.execute(connection, Sql.asOneStatement(inserts));
    } catch (SQLException e) {
      if (!Errors.blamesRow(e)) {
        throw e;
      }
      throw new Failure(
          "Nothing was appended, as the target refuses a row: %s.\nFix that row on either side."
              .formatted(Errors.words(e)),
          Failure.Cause.FINAL,
          e);
    }
    Steps.execute(connection, triggers.restoration());
    Jdbc.execute(connection, loads.stream().map(load -> drop(load.into())).collect(joining()));
  }
}
