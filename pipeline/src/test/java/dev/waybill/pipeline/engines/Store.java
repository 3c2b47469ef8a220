package dev.waybill.pipeline.engines;

import java.util.List;

/** An empty place for tables, in the engine under test. */
public interface Store {
  /** Its address, as a user would give it to Waybill. */
  String url();

  /**
   * A table's rows as the engine itself gives them, sorted as text, with | between the cells and
   * "null" for NULL. For columns of whole numbers and text.
   */
  List<String> contents(String table, String... columns);
}
