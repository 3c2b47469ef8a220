package dev.waybill.connectors.log;

import dev.waybill.connectors.values.Changes;
import java.io.Serializable;
import java.util.List;

/**
 * What comparing one table found.
 *
 * @param method where the rows were hashed, for people
 * @param caveat why the job lets equal rows prove less than usual, or empty
 * @param sourceRows the rows compared, which a sample makes fewer than {@code allSourceRows}
 * @param changes what the rules changed in the source's rows
 * @param samples the first differences; the tally counts them all
 */
public record Proof(
    String method,
    boolean sampled,
    String caveat,
    long allSourceRows,
    long sourceRows,
    long targetRows,
    String sourceDigest,
    String targetDigest,
    Tally tally,
    Changes changes,
    List<Difference> samples,
    long millis)
    implements Serializable {
  /** Whether it covers every row, as of one moment. */
  public boolean isWhole() {
    return !sampled && caveat.isEmpty() && tally.inFlight() == 0;
  }

  public long matched() {
    return sourceRows - tally.changed() - tally.onlySource();
  }
}
