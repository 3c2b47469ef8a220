package dev.waybill.connectors.discover;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a scan saw of one column. Its size does not grow with the rows. */
final class ColumnTally implements Serializable {
  private static final long serialVersionUID = 1L;

  final Map<Hitch, Sightings> hitches = new HashMap<>();
  final Extent extent = new Extent();
  Finding.@Nullable Example widest;
  long values;
  boolean hasMisfits;

  /**
   * The values that have one hitch.
   *
   * @param type the position, among the probe's types, of the first that holds them all
   */
  record Sightings(long count, Finding.@Nullable Example example, int type)
      implements Serializable {
    /** Keeps the lower key, so that the example does not depend on which range ended first. */
    Sightings plus(Sightings other) {
      boolean first =
          other.example == null
              || (example != null && example.key().compareTo(other.example.key()) <= 0);
      return new Sightings(
          count + other.count, first ? example : other.example, Math.max(type, other.type));
    }
  }

  void add(Hitch hitch, int type, Supplier<Finding.Example> example) {
    hitches.merge(
        hitch,
        new Sightings(1, hitches.containsKey(hitch) ? null : example.get(), type),
        Sightings::plus);
  }

  void addAll(ColumnTally other) {
    other.hitches.forEach((hitch, seen) -> hitches.merge(hitch, seen, Sightings::plus));
    if (extent.addAll(other.extent) || widest == null) {
      widest = other.widest;
    }
    values += other.values;
    hasMisfits |= other.hasMisfits;
  }
}
