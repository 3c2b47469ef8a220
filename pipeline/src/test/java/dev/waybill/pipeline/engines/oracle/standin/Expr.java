package dev.waybill.pipeline.engines.oracle.standin;

import dev.waybill.pipeline.engines.oracle.standin.Type.Sort;
import java.util.Comparator;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A compiled expression. Its value depends on the rows that its {@link Source}s stand on. */
record Expr(String name, Type type, Supplier<Object> value) {
  Expr(Type type, Supplier<Object> value) {
    this("", type, value);
  }

  /** An empty text or RAW is NULL, but an empty LOB is not. */
  static Expr constant(Type type, Object value) {
    boolean empty = type.isOrdered() && ("".equals(value) || new Octets("").equals(value));
    return new Expr(type, () -> empty ? null : value);
  }

  Object get() {
    return value.get();
  }

  boolean holds() {
    return Boolean.TRUE.equals(get());
  }

  Expr named(String other) {
    return new Expr(other, type, value);
  }

  /** A function of this that is NULL where this is. */
  Expr map(Type result, UnaryOperator<Object> function) {
    return new Expr(
        result,
        () -> {
          Object argument = get();
          return argument == null ? null : function.apply(argument);
        });
  }

  Expr combine(Expr other, Type result, BiFunction<Object, Object, Object> function) {
    return map(
        result,
        left -> {
          Object right = other.get();
          return right == null ? null : function.apply(left, right);
        });
  }

  Expr require(String family) {
    Ora.unless(
        type.is(Sort.NULL) || (type.sort().family.equals(family) && !type.isLong()),
        932,
        "inconsistent datatypes: expected " + family + " got " + type.sort());
    return this;
  }

  /** Two texts are padded to one length only if both are of a fixed width. */
  @SuppressWarnings("unchecked")
  Comparator<Object> order(Expr other) {
    Ora.unless(
        type.isOrdered() && other.type.isOrdered(),
        932,
        "inconsistent datatypes: cannot compare " + type.sort() + " with " + other.type.sort());
    other.require(type.is(Sort.NULL) ? other.type.sort().family : type.sort().family);
    if (type.is(Sort.CHAR, Sort.NCHAR) && other.type.is(Sort.CHAR, Sort.NCHAR)) {
      return Comparator.comparing(text -> ((String) text).replaceFirst(" +$", ""));
    }
    return (left, right) ->
        left.getClass() == right.getClass()
            ? ((Comparable<Object>) left).compareTo(right)
            : Double.compare(((Number) left).doubleValue(), ((Number) right).doubleValue());
  }
}
