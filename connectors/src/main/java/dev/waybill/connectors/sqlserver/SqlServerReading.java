package dev.waybill.connectors.sqlserver;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Relation;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.jdbc.Reading;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Holds a database still, by the best means that its options allow. */
record SqlServerReading(Ddl ddl, Version version) implements Reading {
  private static final String STATE =
      """
      select case when d.source_database_id is not null or (d.is_read_only = 1 and d.is_in_standby = 0)
                  then 1 else 0 end,
             d.snapshot_isolation_state
      from sys.databases d where d.name = db_name()
      """;

  private static final String FROZEN = "read-only-";

  private record State(boolean frozen, boolean versioned) {
    static State of(Connection connection) throws SQLException {
      return Jdbc.one(connection, STATE, row -> new State(row.getInt(1) == 1, row.getInt(2) == 1));
    }
  }

  @Override
  public Hold hold(Opener opener, List<Relation> tables, int readers) throws SQLException {
    // While it stays open, nobody can make a read-only database writable without ending it.
    Connection connection = opener.open();
    if (version.isAtLeast2016()) {
      new HiddenRows(ddl).ruleOut(connection, tables);
    }
    State state = State.of(connection);
    connection.rollback();
    if (state.frozen) {
      return new Hold(FROZEN + UUID.randomUUID(), List.of(), List.of());
    }
    if (!state.versioned) {
      return Hold.none(
          "This SQL Server database has no snapshot, so each chunk is read as it then is. Stop its writers, read a database snapshot of it, or run ALTER DATABASE CURRENT SET ALLOW_SNAPSHOT_ISOLATION ON.");
    }
    Jdbc.execute(connection, "set transaction isolation level snapshot");
    // A transaction gets its snapshot with its first read of a table.
    for (Relation table :
        tables.stream().sorted(Comparator.comparing(Relation::sort)).limit(1).toList()) {
      try (Statement statement = connection.createStatement()) {
        statement.setMaxRows(1);
        statement.executeQuery("select 1 from " + ddl.quote(table.name())).next();
      }
    }
    return new Hold(
        "snapshot-" + UUID.randomUUID(),
        List.of(connection),
        readers == 1
            ? List.of()
            : List.of(
                "SQL Server cannot share a snapshot, so one connection reads. A database snapshot or a read-only database is read in parallel."));
  }

  @Override
  public void confirm(Connection connection, Hold hold, List<Relation> tables) throws SQLException {
    if (hold.id().startsWith(FROZEN) && !State.of(connection).frozen) {
      throw new Failure("The database is no longer read-only, so its rows may have changed.");
    }
  }

  @Override
  public Optional<String> clusteredIndex(Connection connection, TableName table)
      throws SQLException {
    return Jdbc.list(
            connection,
            "select i.name from sys.indexes i where i.object_id = object_id(?) and i.type = 1",
            row -> row.getString(1),
            ddl.quote(table))
        .stream()
        .findFirst();
  }
}
