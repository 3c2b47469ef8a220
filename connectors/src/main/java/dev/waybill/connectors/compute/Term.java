package dev.waybill.connectors.compute;

import dev.cel.common.values.NullValue;

/** A part of an expression, ready to run. It fails with {@link Uncomputable}. */
interface Term {
  /** SQL's NULL, of any type. */
  Object NULL = NullValue.NULL_VALUE;

  Object value(Frame frame);

  /** One that is the same for every row. */
  record Constant(Object value) implements Term {
    @Override
    public Object value(Frame frame) {
      return value;
    }
  }

  static boolean isNull(Object value) {
    return value instanceof NullValue;
  }
}
