package dev.waybill.transforms;

import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.SerializableFunction;

/**
 * Lanes that may run at the same time, and what to make of their results once all have ended.
 *
 * @param <R> a lane's result
 * @param <O> the outcome
 */
record Work<R extends Serializable, O>(
    List<Lane<R>> lanes, SerializableFunction<List<R>, O> gather) {
  /** Work for one connection at a time. Safe to repeat. */
  interface Lane<R> extends Serializable {
    R run();
  }

  /** Runs each share of the tasks as a lane. */
  static <T, R extends Serializable, O> Work<R, O> of(
      List<T> shares, SerializableFunction<T, R> run, SerializableFunction<List<R>, O> gather) {
    return new Work<>(
        shares.stream().<Lane<R>>map(share -> () -> run.apply(share)).toList(), gather);
  }
}
