package dev.waybill.connectors;

import java.io.Serializable;

/**
 * One change to the target's schema, which commits whole or not at all.
 *
 * @param table the target table that it belongs to
 * @param what a noun phrase for people, such as "index orders_customer_idx"
 * @param sql one or more statements, with semicolons between
 */
public record Step(Phase phase, TableName table, String what, String sql) implements Serializable {
  /** What it makes, and for which table. */
  public String title() {
    return what.contains(table.toString()) ? what : what + " on " + table;
  }

  /** When a step runs. A phase ends before the next begins. */
  public enum Phase {
    /** Before the load, in order: schemas, extensions, types and shared sequences. */
    FOUNDATIONS,
    /** Before the load, in parallel: each step makes a table with all its descendants. */
    TABLES,
    /** After the load, in parallel. */
    INDEXES,
    /** In order: keys adopt their indexes. */
    KEYS,
    /** In order: foreign keys are added, unchecked. */
    FOREIGN_KEYS,
    /** In parallel: foreign keys are checked. */
    VALIDATION,
    /** In order: triggers and row security are switched on. */
    LAST
  }
}
