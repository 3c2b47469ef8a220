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

  public Findings plus(Findings other, int mostSamples) {
    return new Findings(
        tally.plus(other.tally),
        Stream.concat(samples.stream(), other.samples.stream()).limit(mostSamples).toList(),
        ignored + other.ignored,
        millis + other.millis);
  }
}
