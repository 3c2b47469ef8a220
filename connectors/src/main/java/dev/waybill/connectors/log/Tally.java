package dev.waybill.connectors.log;

import java.io.Serializable;

/**
 * How the rows of two tables pair up.
 *
 * @param duplicated those of {@code onlyTarget} that repeat a key which the source has
 * @param repeatedKeys differing keys that more than one row on a side shares
 * @param tolerated rows that differ only within a tolerance; they count as matched
 * @param inFlight rows that differed, but not when read again; they count as matched
 */
public record Tally(
    long changed,
    long onlySource,
    long onlyTarget,
    long duplicated,
    long repeatedKeys,
    long tolerated,
    long inFlight)
    implements Serializable {
  public static final Tally NONE = new Tally(0, 0, 0, 0, 0, 0, 0);

  public long differences() {
    return changed + onlySource + onlyTarget;
  }

  public Tally plus(Tally other) {
    return new Tally(
        changed + other.changed,
        onlySource + other.onlySource,
        onlyTarget + other.onlyTarget,
        duplicated + other.duplicated,
        repeatedKeys + other.repeatedKeys,
        tolerated + other.tolerated,
        inFlight + other.inFlight);
  }
}
