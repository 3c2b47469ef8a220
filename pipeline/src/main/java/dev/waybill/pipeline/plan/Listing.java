package dev.waybill.pipeline.plan;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Several names in a sentence. */
public final class Listing {
  private static final int MOST_NAMED = 10;

  private Listing() {}

  public static String of(Collection<?> names) {
    String named = names.stream().limit(MOST_NAMED).map(Object::toString).collect(joining(", "));
    return names.size() > MOST_NAMED
        ? named + " and " + (names.size() - MOST_NAMED) + " more"
        : named;
  }
}
