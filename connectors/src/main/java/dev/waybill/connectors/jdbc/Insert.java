package dev.waybill.connectors.jdbc;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.rows.Row;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Packed rows on their way into a table.
 *
 * @param quoted the table, as SQL names it
 * @param codecs one for each field
 */
@SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array.
public record Insert(
    TableName table, String quoted, List<Field> fields, List<Codec> codecs, ByteBuffer rows) {
  private static final int BATCH_ROWS = 2000;
  private static final int BATCH_BYTES = 1 << 20;

  /** Does something with one row. The view is reused. */
  public interface Visitor {
    void visit(Row row) throws SQLException;
  }

  /** Returns the number of rows. */
  public long forEach(Visitor visitor) throws SQLException {
    Row row = new Row();
    long count = 0;
    for (int at = rows.position(); at < rows.limit(); at = row.end(), count++) {
      visitor.visit(row.moveTo(rows.array(), at));
    }
    return count;
  }

  public String columns() {
    return fields.stream().map(Field::sql).collect(joining(", "));
  }

  /** One row's placeholders, in brackets. */
  public String values() {
    return codecs.stream().map(Codec::placeholder).collect(joining(", ", "(", ")"));
  }

  /** Binds a row's cells to the parameters after the first {@code skipped}. */
  public void bind(PreparedStatement statement, int skipped, Row row) throws SQLException {
    for (int cell = 0; cell < codecs.size(); cell++) {
      codecs.get(cell).bind(statement, skipped + cell + 1, row, cell);
    }
  }

  public long inBatches(Connection connection) throws SQLException {
    return inBatches(
        connection, "insert into " + quoted + " (" + columns() + ") values " + values());
  }

  /**
   * Runs a statement that takes a row's cells once for each row, and returns the rows that it
   * changed.
   */
  public long inBatches(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      Row row = new Row();
      long changed = 0;
      int waiting = 0;
      for (int at = rows.position(), sent = at; at < rows.limit(); at = row.end()) {
        bind(statement, 0, row.moveTo(rows.array(), at));
        statement.addBatch();
        if (++waiting == BATCH_ROWS
            || row.end() - sent > BATCH_BYTES
            || row.end() == rows.limit()) {
          for (int count : statement.executeBatch()) {
            changed += count == Statement.SUCCESS_NO_INFO ? 1 : count;
          }
          waiting = 0;
          sent = row.end();
        }
      }
      return changed;
    }
  }
}
