package dev.waybill.transforms;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.proof.FirstPass;
import dev.waybill.connectors.proof.Sums;
import dev.waybill.connectors.proof.Survey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** The first pass: both sides sum their rows' hashes per bucket, at the same time. */
public final class DigestTables
    extends PTransform<PCollection<Comparing>, PCollection<Comparing.Summed>> {
  private static final long serialVersionUID = 1L;
  private static final long QUERY_OVERHEAD_BYTES = 64 << 10;

  private DigestTables() {}

  public static DigestTables create() {
    return new DigestTables();
  }

  @Override
  public PCollection<Comparing.Summed> expand(PCollection<Comparing> input) {
    return input.apply(new Wave<>(Comparing.Summed.class, DigestTables::digest));
  }

  private record Parts(List<FirstPass.Part> all) implements Serializable {}

  private static Work<Parts, Comparing.Summed> digest(Comparing input) {
    Endpoint target = input.plan().target();
    if (!input.plan().pairs().isEmpty()) {
      Watchers.of(target).stage("Verifying");
    }
    List<Survey> surveys = Survey.of(input.plan());
    List<List<FirstPass.Task>> lanes = new ArrayList<>();
    for (Side side : Side.values()) {
      List<FirstPass.Task> tasks = new ArrayList<>();
      for (int position = 0; position < surveys.size(); position++) {
        for (Range range : surveys.get(position).reading(side).ranges()) {
          tasks.add(new FirstPass.Task(position, surveys.get(position), side, range));
        }
      }
      lanes.addAll(
          Lanes.deal(tasks, DigestTables::weight, input.plan().endpoint(side).connections()));
    }
    long total = lanes.stream().flatMap(List::stream).mapToLong(DigestTables::weight).sum();
    return Work.of(
        lanes,
        lane ->
            new Parts(
                FirstPass.run(lane, task -> Watchers.of(target).advanced(weight(task), total))),
        parts ->
            new Comparing.Summed(
                input,
                Sums.of(surveys, parts.stream().flatMap(each -> each.all.stream()).toList())));
  }

  private static long weight(FirstPass.Task task) {
    return task.range().weight() + QUERY_OVERHEAD_BYTES;
  }
}
