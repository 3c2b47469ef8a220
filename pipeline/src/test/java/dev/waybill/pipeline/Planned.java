package dev.waybill.pipeline;

import dev.waybill.connectors.Databases;
import dev.waybill.connectors.load.CopyPlan;
import dev.waybill.connectors.load.TableCopy;
import dev.waybill.options.Address;
import dev.waybill.options.CopySettings;
import dev.waybill.options.IfExists;
import dev.waybill.options.Job;
import dev.waybill.options.ProofSettings;
import dev.waybill.options.TableFilter;
import dev.waybill.pipeline.plan.CopyPlanner;
import dev.waybill.pipeline.plan.Sides;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** A run that is planned as the command line plans it, for tests that drive the graph's parts. */
record Planned(CopyPlan plan) implements AutoCloseable {
  static Planned of(String source, String target) {
    Job job =
        new Job(
            Address.parse("source", source),
            Address.parse("target", target),
            TableFilter.of(List.of(), List.of()),
            null,
            2,
            16 << 10,
            Duration.ofSeconds(30));
    CopyPlanner planner =
        new CopyPlanner(
            Sides.open("test-" + UUID.randomUUID(), job),
            new CopySettings(IfExists.FAIL, true, 0),
            new ProofSettings(
                ProofSettings.Hashing.AUTO, 10, ProofSettings.EVERYTHING, Duration.ZERO));
    return new Planned(planner.preview(Instant.now()).plan());
  }

  /** Writes the ledger. It takes no run locks, like a run whose launcher has died. */
  void prepare() {
    plan.target()
        .database()
        .target()
        .prepare(plan.run(), plan.schema(), plan.tables().stream().map(TableCopy::entry).toList());
  }

  @Override
  public void close() {
    Databases.end(plan.run().id());
  }
}
