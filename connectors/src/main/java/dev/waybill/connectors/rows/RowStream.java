package dev.waybill.connectors.rows;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows as they arrive. Each call may reuse the view that the last one returned. */
public interface RowStream {
  /** The next row, or null once the server has confirmed that there are no more. */
  @Nullable Row next();

  /** The line of its file on which the last row began, or 0 for rows that are not in a file. */
  default long line() {
    return 0;
  }

  /**
   * What the source's own settings could do about one of its rows that was refused, if anything.
   */
  default Optional<String> advice(Row refused) {
    return Optional.empty();
  }

  /**
   * Other rows, which are made from this stream's as they are read and come from the same lines.
   */
  default RowStream followedBy(RowStream made) {
    RowStream origin = this;
    return new RowStream() {
      @Override
      public @Nullable Row next() {
        return made.next();
      }

      @Override
      public long line() {
        return origin.line();
      }
    };
  }

  /** The rows that are packed at the start of an array. */
  static RowStream of(byte[] rows, int size) {
    Row row = new Row();
    return () -> row.end() < size ? row.moveTo(rows, row.end()) : null;
  }

  default void forEach(Consumer<Row> each) {
    for (Row row = next(); row != null; row = next()) {
      each.accept(row);
    }
  }
}
