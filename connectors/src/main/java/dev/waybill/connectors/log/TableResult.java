package dev.waybill.connectors.log;

import dev.waybill.connectors.values.Changes;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table's outcome.
 *
 * @param target empty for a dataset
 * @param copied the rows that this run wrote
 * @param kept the rows that an earlier run wrote
 * @param rejected the rows that this or an earlier run set aside as bad
 * @param fixes what a repair changed before the proof
 * @param faults differences that are not about rows, such as a missing column
 * @param rules each departure from comparing every column exactly
 */
public record TableResult(
    String table,
    String target,
    long copied,
    long kept,
    long rejected,
    Fixes fixes,
    @Nullable Proof proof,
    List<String> key,
    List<String> faults,
    List<String> rules,
    List<String> notCompared)
    implements Serializable {
  /** Of a table that was neither written nor compared. */
  public static TableResult unproven(String table, String target) {
    return new TableResult(
        table, target, 0, 0, 0, Fixes.NONE, null, List.of(), List.of(), List.of(), List.of());
  }

  public TableResult withProof(@Nullable Proof found) {
    return new TableResult(
            table, target, copied, kept, rejected, fixes, found, key, faults, rules, notCompared)
        .withChanges(found == null ? Changes.NONE : found.changes());
  }

  public TableResult withChanges(Changes changes) {
    List<String> all =
        Stream.concat(rules.stream(), changes.sentences().stream()).distinct().toList();
    return new TableResult(
        table, target, copied, kept, rejected, fixes, proof, key, faults, all, notCompared);
  }

  public TableResult withRows(long written, long earlier, long bad) {
    return new TableResult(
        table, target, written, earlier, bad, fixes, proof, key, faults, rules, notCompared);
  }

  public TableResult withFixes(Fixes made) {
    return new TableResult(
        table, target, copied, kept, rejected, made, proof, key, faults, rules, notCompared);
  }

  public TableResult withFaults(List<String> more) {
    List<String> all = Stream.concat(faults.stream(), more.stream()).toList();
    return new TableResult(
        table, target, copied, kept, rejected, fixes, proof, key, all, rules, notCompared);
  }

  public TableResult withNotCompared(List<String> more) {
    List<String> all = Stream.concat(notCompared.stream(), more.stream()).toList();
    return new TableResult(
        table, target, copied, kept, rejected, fixes, proof, key, faults, rules, all);
  }

  public boolean isDataset() {
    return target.isEmpty();
  }

  /** Whether anything is wrong beyond the rejected rows. */
  public boolean differs() {
    return !faults.isEmpty() || (proof != null && proof.tally().differences() > 0);
  }

  /** A table is a match only if all its rows were compared at one moment, and none is amiss. */
  public String status() {
    if (differs() || (proof != null && rejected > 0)) {
      return "different";
    }
    return proof != null && proof.isWhole() ? "match" : "unverified";
  }
}
