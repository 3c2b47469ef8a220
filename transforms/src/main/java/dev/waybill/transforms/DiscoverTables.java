package dev.waybill.transforms;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.discover.Discovery;
import dev.waybill.connectors.discover.DiscoveryPlan;
import dev.waybill.connectors.discover.RangeScan;
import dev.waybill.connectors.discover.TableScan;
import dev.waybill.connectors.discover.TableTally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** Scans a source's ranges in parallel for values that the target would not take. */
public final class DiscoverTables
    extends PTransform<PCollection<DiscoveryPlan>, PCollection<Discovery>> {
  private static final long serialVersionUID = 1L;

  private DiscoverTables() {}

  public static DiscoverTables create() {
    return new DiscoverTables();
  }

  @Override
  public PCollection<Discovery> expand(PCollection<DiscoveryPlan> plans) {
    return plans.apply(new Wave<>(Discovery.class, DiscoverTables::scan));
  }

  private record Tallies(List<TableTally> all) implements Serializable {}

  private static Work<Tallies, Discovery> scan(DiscoveryPlan plan) {
    Endpoint source = plan.source();
    String snapshot = plan.snapshot();
    Watchers.of(source).stage("Scanning");
    List<RangeScan.Task> tasks = new ArrayList<>();
    for (int position = 0; position < plan.tables().size(); position++) {
      TableScan table = plan.tables().get(position);
      for (Range range : table.ranges()) {
        tasks.add(new RangeScan.Task(position, table, range));
      }
    }
    long total = tasks.stream().mapToLong(DiscoverTables::weight).sum();
    return Work.of(
        Lanes.deal(tasks, DiscoverTables::weight, source.connections()),
        lane ->
            new Tallies(
                RangeScan.run(
                    source,
                    snapshot,
                    lane,
                    task -> Watchers.of(source).advanced(weight(task), total))),
        lanes -> Discovery.of(plan, lanes.stream().flatMap(lane -> lane.all.stream()).toList()));
  }

  private static long weight(RangeScan.Task task) {
    return Lanes.weightOfReading(task.range());
  }
}
