package dev.waybill.connectors.load;

import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.log.Fixes;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.TableResult;
import dev.waybill.connectors.proof.TablePair;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a copy.
 *
 * @param entry the ledger's entry as the run begins. A finished one is only verified.
 * @param notCompared the target's columns that the source lacks
 */
public record TableCopy(TableLoad load, LedgerEntry entry, TablePair pair, List<String> notCompared)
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

  public TableResult result(LedgerEntry landed, @Nullable Proof proof) {
    List<String> skipped = new ArrayList<>(notCompared);
    List<Comparison> compared = pairFor(landed).columns();
    pair.columns().stream()
        .filter(column -> !compared.contains(column))
        .forEach(column -> skipped.add(column.source().name()));
    return new TableResult(
        load.name(),
        load.table().toString(),
        landed.rows() - entry.rows(),
        entry.rows(),
        landed.rejected(),
        Fixes.NONE,
        proof,
        pair.keyNames(),
        List.of(),
        pair.scope() == TablePair.Scope.THE_SAME_ROWS
            ? List.of()
            : List.of("the target was appended to, so its other rows are not compared"),
        skipped);
  }
}
