package dev.waybill.connectors.postgres.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Orders things so that each comes after what it needs. A cycle is cut where it is met. */
final class Prerequisites<T> {
  private final Function<T, List<T>> needs;
  private final Set<T> seen = new HashSet<>();
  private final List<T> ordered = new ArrayList<>();

  private Prerequisites(Function<T, List<T>> needs) {
    this.needs = needs;
  }

  /** The things, and all that they need, once each. */
  static <T> List<T> first(Collection<T> things, Function<T, List<T>> needs) {
    Prerequisites<T> order = new Prerequisites<>(needs);
    things.forEach(order::visit);
    return order.ordered;
  }

  private void visit(T thing) {
    if (seen.add(thing)) {
      needs.apply(thing).forEach(this::visit);
      ordered.add(thing);
    }
  }
}
