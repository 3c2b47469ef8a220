package dev.waybill.options.job.foreign;

import dev.waybill.options.job.Place;
import dev.waybill.options.job.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A map of the job that is being made. Each value keeps the place that it came from. */
final class Keys {
  private final Place place;
  private final Map<String, Tree> entries = new LinkedHashMap<>();

  Keys(Place place) {
    this.place = place;
  }

  static Tree.Scalar retyped(Tree from, String text) {
    return new Tree.Scalar(from.place(), text, false);
  }

  /** Leaves out an empty list or map. */
  Keys put(String key, Object value) {
    Tree tree = value instanceof Keys keys ? keys.tree() : Tree.of(value, place);
    boolean empty =
        tree instanceof Tree.Mapping map
            ? map.entries().isEmpty()
            : tree instanceof Tree.Sequence list && list.items().isEmpty();
    if (!empty) {
      entries.put(key, tree);
    }
    return this;
  }

  Keys putIfPresent(String key, Optional<?> value) {
    value.ifPresent(found -> put(key, found));
    return this;
  }

  Tree.Mapping tree() {
    return new Tree.Mapping(place, entries);
  }
}
