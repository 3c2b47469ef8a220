package dev.waybill.api;

import java.util.List;
import java.util.function.Consumer;

/**
 * Turns all rows of one {@code groupBy} key into any number. The result must depend on nothing but
 * those rows and the arguments.
 */
public interface GroupTransformer extends Transformer {
  /**
   * Transforms one group.
   *
   * @param rows at least one, in an order that their values decide; the list may be sorted
   * @param out takes any of those rows as it is at that moment
   */
  void transform(List<DataRow> rows, Consumer<DataRow> out) throws Exception;
}
