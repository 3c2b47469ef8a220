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

  default void forEach(Consumer<Row> each) {
    for (Row row = next(); row != null; row = next()) {
      each.accept(row);
    }
  }
}
