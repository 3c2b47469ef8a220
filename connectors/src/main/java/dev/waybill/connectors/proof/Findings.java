package dev.waybill.connectors.proof;

import dev.waybill.connectors.log.Difference;
import dev.waybill.connectors.log.Tally;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the second pass found.
 *
 * @param ignored target rows outside the pair's scope
 */
public record Findings(Tally tally, List<Difference> samples, long ignored, long millis)
    implements Serializable {
  public static final Findings NONE = new Findings(Tally.NONE, List.of(), 0, 0);

  /** What still differs on a second reading. The rest of these findings were rows in flight. */
  public Findings readAgain(Findings second) {
    Tally now = second.tally;
    long inFlight = Math.max(0, tally.differences() - now.differences());
    return new Findings(
        new Tally(
            now.changed(),
            now.onlySource(),
            now.onlyTarget(),
            now.duplicated(),
            now.repeatedKeys(),
            tally.tolerated(),
            inFlight),
        second.samples,
        ignored,
        millis + second.millis);
  }

  public Findings plus(Findings other, int mostSamples) {
    return new Findings(
        tally.plus(other.tally),
        Stream.concat(samples.stream(), other.samples.stream()).limit(mostSamples).toList(),
        ignored + other.ignored,
        millis + other.millis);
  }
}
