package dev.waybill.connectors.sqlite;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Connections;
import dev.waybill.connectors.jdbc.Insert;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.jdbc.Writing;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.ValueType;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Loads through one writer at a time, with many rows to a statement and foreign keys unchecked. */
final class SqliteWriting implements Writing {
  private static final int MOST_ROWS = 100;
  private static final int MOST_PARAMETERS = 2000;
  private static final int STATEMENT_BYTES = 256 << 10;

  private final DatabaseFile file;
  private final RunLock lock;

  SqliteWriting(DatabaseFile file) {
    this.file = file;
    this.lock = new RunLock(file.beside("-waybill"));
  }

  @Override
  public Concurrency concurrency() {
    return Concurrency.NONE;
  }

  @Override
  public Optional<String> obstacleToCreating(Connection connection) {
    return file.obstacleToWriting();
  }

  @Override
  public List<Guard> guards(Connection connection, List<TableName> tables) throws SQLException {
    List<Guard> guards = new ArrayList<>();
    for (TableName table : tables) {
      guards.addAll(
          Jdbc.list(
              connection,
              TableCatalog.TRIGGERS,
              row ->
                  new Guard(
                      table,
                      "trigger " + row.getString("name"),
                      "drop trigger if exists " + SqliteDdl.quoted(row.getString("name")),
                      row.getString("sql"),
                      Step.Phase.LAST),
              table.name()));
    }
    return guards;
  }

  @Override
  public boolean skipsReferences() {
    return true;
  }

  /**
   * This overrides a table's ON CONFLICT clauses, which would skip or replace rows. Unlike ABORT it
   * needs no statement journal, and whoever gets the error rolls back.
   */
  @Override
  public String insertInto() {
    return "insert or fail into ";
  }

  @Override
  public long insert(Connection connection, Insert insert) throws SQLException {
    int[] counters =
        IntStream.range(0, insert.fields().size())
            .filter(cell -> insert.fields().get(cell).type().has(ValueType.Trait.COUNTER))
            .toArray();
    long count = insert.forEach(row -> requireKey(insert, counters, row));
    long bySize = STATEMENT_BYTES * count / Math.max(1, insert.rows().remaining());
    int width = Math.max(1, insert.fields().size());
    int together =
        (int) Math.max(1, Math.min(bySize, Math.min(MOST_ROWS, MOST_PARAMETERS / width)));
    ByteBuffer rest = insert.rows().duplicate();
    return send(connection, insert, rest, together, count / together)
        + send(connection, insert, rest, (int) (count % together), 1);
  }

  /** SQLite would make up a number, even under NOT NULL. */
  private static void requireKey(Insert insert, int[] counters, Row row) throws SQLException {
    for (int cell : counters) {
      if (row.isNull(cell)) {
        throw new SQLException(
            "the primary key " + insert.fields().get(cell).name() + " cannot be NULL", "23502");
      }
    }
  }

  /** Runs a statement for so many rows so many times, and moves {@code rest} past them. */
  @SuppressWarnings("ByteBufferBackingArray") // An insert wraps a whole array.
  private long send(Connection connection, Insert insert, ByteBuffer rest, int rows, long times)
      throws SQLException {
    if (rows == 0 || times == 0) {
      return 0;
    }
    String sql =
        "%s%s (%s) values %s"
            .formatted(
                insertInto(),
                insert.quoted(),
                insert.columns(),
                String.join(", ", Collections.nCopies(rows, insert.values())));
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      Row row = new Row();
      long gained = 0;
      for (long time = 0; time < times; time++) {
        for (int bound = 0; bound < rows; bound++) {
          insert.bind(
              statement, bound * insert.fields().size(), row.moveTo(rest.array(), rest.position()));
          rest.position(row.end());
        }
        gained += statement.executeUpdate();
      }
      return gained;
    }
  }

  @Override
  public boolean saysExists(SQLException e) {
    return SqliteErrors.words(e).endsWith(" already exists");
  }

  /** Without AUTOINCREMENT there is no counter to move: the next number follows the largest. */
  @Override
  public void advance(Connection connection, TableName table, String column, long next)
      throws SQLException {
    if (Definition.of(connection, table).has("autoincrement")) {
      Jdbc.update(connection, "delete from sqlite_sequence where name = ?", table.name());
      Jdbc.update(connection, "insert into sqlite_sequence values (?, ?)", table.name(), next - 1);
    }
  }

  @Override
  public void analyze(Connection connection, TableName table) throws SQLException {
    Jdbc.execute(connection, "pragma analysis_limit = 1000");
    Jdbc.execute(connection, "analyze main." + SqliteDdl.quoted(table.name()));
  }

  /**
   * Uncommitted rows would keep our own writer out. Where no lock file can be made, no journal can.
   */
  @Override
  public boolean lock(
      Connection connection, List<TableName> tables, Connections.Work<Boolean> byRows) {
    return !file.isFolderWritable() || lock.take();
  }

  @Override
  public void unlock() {
    lock.release();
  }
}
