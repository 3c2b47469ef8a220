package dev.waybill.transforms;

import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.RowReader;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.connectors.load.Receipt;
import dev.waybill.connectors.values.Changes;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** Reads, maps and writes every chunk of a plan, and emits the plan once all have landed. */
public final class LoadTables extends PTransform<PCollection<CopyPlan>, PCollection<CopyPlan>> {
  private static final long serialVersionUID = 1L;

  private LoadTables() {}

  public static LoadTables create() {
    return new LoadTables();
  }

  @Override
  public PCollection<CopyPlan> expand(PCollection<CopyPlan> plans) {
    Coder<KV<Integer, Serializable>> keyed = SharedHeap.keyedCoder(plans, Serializable.class);
    // The ledger has the rest of each receipt. Unless rules changed values, this collection is
    // empty, and is there to be waited for.
    PCollection<KV<Integer, Serializable>> landed =
        plans
            .apply(new ReleaseChunks())
            .apply(ReadChunks.create())
            .apply(MapColumns.create())
            .apply(WriteChunks.create())
            .apply(
                "Landed",
                ParDo.of(new Each<Receipt, KV<Integer, Serializable>>(LoadTables::changes)))
            .setCoder(keyed);
    PCollection<KV<Integer, Serializable>> held =
        plans
            .apply(
                "Hold",
                ParDo.of(
                    new Each<CopyPlan, KV<Integer, Serializable>>(plan -> List.of(KV.of(0, plan)))))
            .setCoder(keyed);
    return PCollectionList.of(landed)
        .and(held)
        .apply(Flatten.pCollections())
        .apply("Wait", GroupByKey.create())
        .apply("Loaded", ParDo.of(new Each<>(LoadTables::loaded)))
        .setCoder(plans.getCoder());
  }

  private record Changed(TableName table, Changes changes) implements Serializable {}

  private static List<KV<Integer, Serializable>> changes(Receipt receipt) {
    return receipt.changes().equals(Changes.NONE)
        ? List.of()
        : List.of(KV.of(0, new Changed(receipt.chunk().load().table(), receipt.changes())));
  }

  private static List<CopyPlan> loaded(KV<Integer, Iterable<Serializable>> gathered) {
    CopyPlan held = null;
    Map<TableName, Changes> changes = new HashMap<>();
    for (Serializable each : gathered.getValue()) {
      if (each instanceof Changed changed) {
        changes.merge(changed.table, changed.changes, Changes::plus);
      } else {
        held = (CopyPlan) each;
      }
    }
    CopyPlan plan = requireNonNull(held).withChanges(changes);
    Backlog.close(plan.run().id());
    if (!plan.verify()) {
      // A lost snapshot takes its locks with it, and a table rewritten since reads as empty.
      try (RowReader source = plan.proof().source().database().reader(plan.proof().snapshot())) {
        Failure.retrying(source::confirmSnapshot);
      }
    }
    return List.of(plan);
  }
}
