package dev.waybill.api;

import java.util.function.Consumer;

/**
 * Turns one row into any number. Rows are read again for retries and for the proof, so the result
 * must depend on nothing but the row and the arguments.
 */
public interface RowTransformer extends Transformer {
  /**
   * Transforms one row.
   *
   * @param row valid until this method returns
   * @param out takes the row as it is at that moment, so it can be changed and given again
   */
  void transform(DataRow row, Consumer<DataRow> out) throws Exception;
}
