package dev.waybill.connectors.repair;

import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.rows.RowBuffer;

/**
 * One target transaction that sees the rows as a proof did. Fixes are gathered first; nothing
 * changes until {@link #commit}, and closing without it changes nothing.
 */
public interface RepairTransaction extends AutoCloseable {
  /** Rows to delete, each as its locator. */
  void remove(TableLoad table, RowBuffer locators);

  /** Rows that are about to be replaced by {@link #add}, each as its locator. */
  default void displace(TableLoad table, RowBuffer locators) {
    remove(table, locators);
  }

  /** Deletes all rows of a table that has no locator. All of the source's are then added. */
  void clear(TableLoad table);

  /** Rows to write: the table's written columns, then the locator of the row replaced, or NULLs. */
  void add(TableLoad table, RowBuffer rows);

  /** Tells this run's ledger entry for the table how many rows it gains, or loses. */
  void recount(TableLoad table, long gain);

  /** Makes all the changes, with no trigger firing and every key checked at the end. */
  void commit();

  @Override
  void close();
}
