package dev.waybill.api;

import org.jspecify.annotations.Nullable;

/** One row's values, by column name. SQL's NULL is null. {@link Columns} lists their classes. */
public interface DataRow {
  @Nullable Object get(String column);

  /** Fails if the value is of another class. */
  <T> @Nullable T get(String column, Class<T> type);

  /**
   * The value must be of the column's class, and fit its type exactly.
   *
   * @return this row
   */
  DataRow set(String column, @Nullable Object value);
}
