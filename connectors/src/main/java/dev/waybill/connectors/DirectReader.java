package dev.waybill.connectors;

import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.RowStream;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The reader of an engine that has no JDBC driver, and so no statements. */
public interface DirectReader extends ClientReader {
  /** Adds a range's rows to {@code out}. Gives up and returns false past {@code limit} bytes. */
  default boolean pack(List<Field> fields, Range range, RowBuffer out, long limit) {
    RowStream rows = stream(fields, range);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      int length = row.end() - row.start();
      if (out.size() + (long) length > limit) {
        return false;
      }
      out.addRaw(row.bytes(), row.start(), length);
    }
    return true;
  }

  @Override
  default boolean pack(ResultSet result, RowBuffer out, long limit) {
    throw new IllegalStateException("This engine has no statements");
  }

  @Override
  default PreparedStatement prepare(List<Field> fields, Range range) {
    throw new IllegalStateException("This engine has no statements");
  }

  @Override
  default Failure fail(SQLException cause) {
    throw new IllegalStateException("This engine has no statements", cause);
  }
}
