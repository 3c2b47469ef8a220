package dev.waybill.api;

import java.util.Map;

/**
 * What a {@link RowTransformer} and a {@link GroupTransformer} share. The class must be public,
 * with a public constructor that takes nothing. Waybill makes many instances, and calls each from
 * one thread at a time.
 */
public interface Transformer {
  /**
   * Called once on each instance, before any row. It must declare the same columns each time.
   *
   * @param arguments those in the job file
   */
  default void setUp(Columns columns, Map<String, String> arguments) throws Exception {}
}
