package dev.waybill.transforms;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.RowReader;
import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.connectors.load.Receipt;
import java.util.List;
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
    Coder<KV<Integer, CopyPlan>> keyed = SharedHeap.keyedCoder(plans, CopyPlan.class);
    // The ledger has the receipts. This collection is empty, and is there to be waited for.
    PCollection<KV<Integer, CopyPlan>> landed =
        plans
            .apply(new ReleaseChunks())
            .apply(ReadChunks.create())
            .apply(MapColumns.create())
            .apply(WriteChunks.create())
            .apply(
                "Landed", ParDo.of(new Each<Receipt, KV<Integer, CopyPlan>>(receipt -> List.of())))
            .setCoder(keyed);
    PCollection<KV<Integer, CopyPlan>> held =
        plans
            .apply(
                "Hold",
                ParDo.of(
                    new Each<CopyPlan, KV<Integer, CopyPlan>>(plan -> List.of(KV.of(0, plan)))))
            .setCoder(keyed);
    return PCollectionList.of(landed)
        .and(held)
        .apply(Flatten.pCollections())
        .apply("Wait", GroupByKey.create())
        .apply("Loaded", ParDo.of(new Each<>(LoadTables::loaded)))
        .setCoder(plans.getCoder());
  }

  private static List<CopyPlan> loaded(KV<Integer, Iterable<CopyPlan>> held) {
    CopyPlan plan = held.getValue().iterator().next();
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
