package dev.waybill.connectors.log;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table's outcome.
 *
 * @param copied the rows that this run wrote
 * @param kept the rows that an earlier run wrote
 * @param rejected the rows that this or an earlier run set aside as bad
 * @param faults differences that are not about rows, such as a missing column
 * @param rules each departure from comparing every column exactly
 */
public record TableResult(
    String table,
    String target,
    long copied,
    long kept,
    long rejected,
    @Nullable Proof proof,
    List<String> key,
    List<String> faults,
    List<String> rules,
    List<String> notCompared)
    implements Serializable {
  /** Whether anything is wrong beyond the rejected rows. */
  public boolean differs() {
    return !faults.isEmpty() || (proof != null && proof.tally().differences() > 0);
  }

  public String status() {
    if (differs() || (proof != null && rejected > 0)) {
      return "different";
    }
    return proof == null ? "unverified" : "match";
  }
}
