package dev.waybill.connectors.mysql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Relation;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.jdbc.Reading.Hold;
import dev.waybill.connectors.jdbc.Reading.Opener;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Gives several connections one state of some tables. These servers cannot export a snapshot, so
 * each connection takes its own while another keeps all writers out.
 */
record SharedSnapshot(MysqlDdl ddl, Endpoint endpoint, List<Relation> tables) {
  /** Writers queue behind a lock that is waited for, so this is how long they may be held up. */
  private static final int PATIENCE_SECONDS = 1;

  private static final int TABLES_PER_QUERY = 50;

  Hold take(Opener opener, int wanted) throws SQLException {
    Connection gate = opener.open();
    List<String> unversioned = unversioned(gate);
    if (!unversioned.isEmpty()) {
      keepDefinitions(gate);
      return Hold.none(
          "There is no snapshot of %s, as these tables have no transactions: %s. Stop their writers, or change them to InnoDB."
              .formatted(endpoint, String.join(", ", unversioned)));
    }
    List<Connection> readers = new ArrayList<>();
    while (readers.size() < (tables.isEmpty() ? 1 : wanted)) {
      readers.add(opener.open());
    }
    Optional<String> obstacle = readers.size() > 1 ? stopWriters(gate, readers) : Optional.empty();
    while (obstacle.isPresent() && readers.size() > 1) {
      readers.remove(1).close();
    }
    if (readers.size() == 1) {
      keepDefinitions(gate);
    }
    for (Connection reader : readers) {
      Jdbc.execute(reader, "set transaction isolation level repeatable read");
      Jdbc.execute(reader, "start transaction with consistent snapshot, read only");
    }
    keepDefinitions(readers.get(0));
    Jdbc.execute(gate, "unlock tables");
    gate.close();
    // A reader that had no lock of its own yet would queue behind whoever waits to alter a table.
    for (Connection reader : readers.subList(1, readers.size())) {
      keepDefinitions(reader);
    }
    return new Hold(
        UUID.randomUUID().toString(),
        readers,
        obstacle.map(why -> "One connection reads %s, as %s.".formatted(endpoint, why)).stream()
            .toList());
  }

  /** A view or a query may read any table. */
  private List<String> unversioned(Connection connection) throws SQLException {
    boolean any =
        tables.isEmpty() || tables.stream().anyMatch(table -> table.sort() == Relation.Sort.VIEW);
    Set<TableName> chosen = tables.stream().map(Relation::name).collect(toSet());
    return MysqlDictionary.withoutTransactions(connection).entrySet().stream()
        .filter(table -> any || chosen.contains(table.getKey()))
        .map(table -> table.getKey() + " (" + table.getValue() + ")")
        .toList();
  }

  /** Waits for the transactions that have written to the tables. Says why not, if it cannot. */
  private Optional<String> stopWriters(Connection gate, List<Connection> readers)
      throws SQLException {
    String server = Server.identity(gate);
    for (Connection reader : readers) {
      if (!Server.identity(reader).equals(server)) {
        return Optional.of("its address leads to more than one server");
      }
    }
    Jdbc.execute(
        gate,
        "set @patience = @@lock_wait_timeout, innodb_table_locks = 1, lock_wait_timeout = %1$s, innodb_lock_wait_timeout = %1$s"
            .formatted(PATIENCE_SECONDS));
    try (Statement statement = gate.createStatement()) {
      statement.setQueryTimeout(2 * PATIENCE_SECONDS);
      statement.execute(
          tables.stream()
              .map(table -> ddl.quote(table.name()) + " read")
              .collect(joining(", ", "lock tables ", "")));
      return Optional.empty();
    } catch (SQLException e) {
      gate.rollback();
      Jdbc.execute(gate, "set lock_wait_timeout = @patience");
      return Optional.of(
          MysqlErrors.saysDenied(e)
              ? "several can share a snapshot only if the user has the privilege LOCK TABLES"
              : "its tables could not be locked for the moment that several need to share a snapshot");
    }
  }

  /** A transaction that has named a table keeps it from being emptied, altered or dropped. */
  private void keepDefinitions(Connection connection) throws SQLException {
    for (int from = 0; from < tables.size(); from += TABLES_PER_QUERY) {
      Jdbc.execute(
          connection,
          tables.stream()
              .skip(from)
              .limit(TABLES_PER_QUERY)
              .map(table -> "select 1 from " + ddl.quote(table.name()) + " where false")
              .collect(joining(" union all ")));
    }
  }
}
