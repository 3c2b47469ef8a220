package dev.waybill.connectors.log;

import java.io.Serializable;

/** The changes that make one table equal. */
public record Fixes(long inserts, long updates, long deletes) implements Serializable {
  public static final Fixes NONE = new Fixes(0, 0, 0);

  public static Fixes of(Tally tally) {
    return new Fixes(tally.onlySource(), tally.changed(), tally.onlyTarget());
  }
}
