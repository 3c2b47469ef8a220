package dev.waybill.connectors.sybase;

import dev.waybill.connectors.Relation;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.jdbc.Reading;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** ASE keeps no old versions of rows, and has no OFFSET. */
record SybaseReading(Ddl ddl) implements Reading {
  /** The clustered index of a table with row or page locks has bit 512, and any number. */
  private static final String CLUSTERED =
      """
      select i.name from sysindexes i, sysobjects o
      where i.id = o.id and user_name(o.uid) = ? and o.name = ?
        and (i.indid = 1 or (i.status2 & 512) = 512)
      """;

  /** What a user may read depends on groups and roles, so the tables themselves are asked. */
  @Override
  public Hold hold(Opener opener, List<Relation> tables, int readers) throws SQLException {
    Connection connection = opener.open();
    for (Relation table : tables) {
      Jdbc.each(connection, "select * from " + ddl.quote(table.name()) + " where 1 = 0", row -> {});
    }
    connection.rollback();
    return Hold.none(
        "Sybase ASE has no snapshots, so each chunk is read as it then is. Stop its writers, or read a restored dump.");
  }

  @Override
  public Optional<String> clusteredIndex(Connection connection, TableName table)
      throws SQLException {
    return Jdbc.list(connection, CLUSTERED, row -> row.getString(1), table.schema(), table.name())
        .stream()
        .findFirst();
  }

  @Override
  public Optional<String> skipping(long rows) {
    return Optional.empty();
  }
}
