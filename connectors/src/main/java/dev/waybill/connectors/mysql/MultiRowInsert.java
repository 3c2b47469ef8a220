package dev.waybill.connectors.mysql;

import dev.waybill.connectors.jdbc.Insert;
import dev.waybill.connectors.rows.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Collections;

/**
 * Sends many rows with each run of a prepared INSERT. LOAD DATA LOCAL would turn errors into
 * warnings, and needs a driver that lets the server ask for files.
 */
record MultiRowInsert(Connection connection, Insert insert, long longestPacket) {
  private static final int MOST_PARAMETERS = 4096;
  private static final int MOST_BYTES = 1 << 19;

  /** More than a cell grows by when it is sent as text. */
  private static final int GROWTH = 80;

  long run() throws SQLException {
    int cells = insert.fields().size();
    int[] starts = new int[Math.max(1, MOST_PARAMETERS / Math.max(1, cells))];
    Row row = new Row();
    long gained = 0;
    int at = insert.rows().position();
    while (at < insert.rows().limit()) {
      int count = 0;
      for (int next = at; count < starts.length && next < insert.rows().limit(); next = row.end()) {
        if (moveTo(row, next).end() - at > MOST_BYTES && count > 0) {
          break;
        }
        starts[count++] = next;
      }
      gained += send(starts, count, row);
      at = row.end();
    }
    return gained;
  }

  private long send(int[] starts, int count, Row row) throws SQLException {
    String sql =
        "insert into %s (%s) values %s"
            .formatted(
                insert.quoted(),
                insert.columns(),
                String.join(",", Collections.nCopies(count, insert.values())));
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < count; i++) {
        insert.bind(statement, i * insert.fields().size(), moveTo(row, starts[i]));
      }
      // The server would answer by closing the connection, which blames no row.
      if (row.end() - row.start() + (long) GROWTH * row.cells() > longestPacket) {
        throw new SQLDataException(
            "The row is larger than max_allowed_packet, which is "
                + longestPacket
                + " bytes. Raise that setting",
            "22001");
      }
      int gained = statement.executeUpdate();
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        if (MysqlErrors.changesValue(warning)) {
          throw warning;
        }
      }
      return gained;
    }
  }

  private Row moveTo(Row row, int start) {
    return row.moveTo(insert.rows().array(), start);
  }
}
