package dev.waybill.connectors.load;

import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.log.Fixes;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.TableResult;
import dev.waybill.connectors.proof.TablePair;
import dev.waybill.connectors.repair.Mend;
import dev.waybill.connectors.values.Changes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a copy.
 *
 * @param entry the ledger's entry as the run begins. A finished one is only verified.
 * @param mend what must be done first to the rows that have landed, if anything
 * @param faults differences that are not about rows
 * @param notCompared the target's columns that the source lacks
 */
public record TableCopy(
    TableLoad load,
    LedgerEntry entry,
    TablePair pair,
    @Nullable Mend mend,
    List<String> faults,
    List<String> notCompared)
    implements Serializable {
  public boolean isFinished() {
    return entry.state() == LedgerEntry.State.FINISHED;
  }

  /** The chunks that have yet to land. */
  public List<Chunk> chunks() {
    return entry.chunks().stream()
        .filter(slot -> !slot.landed())
        .map(slot -> new Chunk(load, slot.number(), slot.range()))
        .toList();
  }

  /** The pair to prove, given what has landed: source = target + rejects. */
  public TablePair pairFor(LedgerEntry landed) {
    boolean readable = landed.layout().equals(TableLoad.layout(load.read()));
    return landed.rejected() > 0 && readable ? pair.withRejects(load) : pair;
  }

  public TableResult result(
      LedgerEntry landed, Fixes mended, Changes changes, @Nullable Proof proof) {
    long kept = entry.rows() - mended.updates() - mended.deletes();
    List<String> skipped = new ArrayList<>(notCompared);
    List<Comparison> compared = pairFor(landed).columns();
    pair.columns().stream()
        .filter(column -> !compared.contains(column))
        .forEach(column -> skipped.add(column.source().name()));
    return new TableResult(
            load.name(),
            load.table().toString(),
            landed.rows() - kept,
            kept,
            landed.rejected(),
            mended,
            proof,
            pair.keyNames(),
            faults,
            pair.scope() == TablePair.Scope.THE_SAME_ROWS
                ? List.of()
                : List.of("the target was appended to, so its other rows are not compared"),
            skipped)
        .withChanges(proof == null ? changes : proof.changes());
  }
}
