package dev.waybill.transforms;

import dev.waybill.connectors.Range;
import dev.waybill.connectors.proof.Findings;
import dev.waybill.connectors.proof.ProofPlan;
import dev.waybill.connectors.proof.SecondPass;
import dev.waybill.connectors.proof.Sums;
import dev.waybill.connectors.proof.Survey;
import dev.waybill.connectors.proof.Tallier;
import dev.waybill.options.ProofSettings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** The second pass: names the rows and columns that differ, in the buckets whose sums differ. */
public final class MatchRows
    extends PTransform<PCollection<Comparing.Summed>, PCollection<Comparing.Proven>> {
  private static final long serialVersionUID = 1L;
  // Each share scans the whole table, so a table is shared only when many of its rows are wanted.
  private static final long ROWS_PER_SHARE = 1_000_000;

  private MatchRows() {}

  public static MatchRows create() {
    return new MatchRows();
  }

  @Override
  public PCollection<Comparing.Proven> expand(PCollection<Comparing.Summed> input) {
    return input.apply(new Wave<>(Comparing.Proven.class, MatchRows::match));
  }

  /** Some of the differing buckets of the pair at this position. */
  private record Share(int position, Sums sums, List<Integer> buckets) implements Serializable {
    long weight() {
      return Range.weight(sums.survey().source().ranges())
          + Range.weight(sums.survey().target().ranges());
    }
  }

  private record Found(int position, Findings findings) implements Serializable {}

  private record Lane(List<Found> found) implements Serializable {}

  private static Work<Lane, Comparing.Proven> match(Comparing.Summed summed) {
    ProofPlan plan = summed.input().plan();
    List<Share> shares = new ArrayList<>();
    for (int position = 0; position < summed.sums().size(); position++) {
      Sums sums = summed.sums().get(position);
      List<Integer> buckets = sums.differingBuckets();
      long rows =
          buckets.stream()
              .mapToLong(bucket -> sums.source().rows(bucket) + sums.target().rows(bucket))
              .sum();
      int count = (int) Math.min(plan.source().connections(), rows / ROWS_PER_SHARE + 1);
      for (List<Integer> some : Lanes.deal(buckets, bucket -> 1, count)) {
        shares.add(new Share(position, sums, some));
      }
    }
    if (!shares.isEmpty()) {
      Watchers.of(plan.target()).stage("Naming the rows that differ");
    }
    ProofSettings settings = plan.settings();
    return Work.of(
        Lanes.deal(shares, Share::weight, plan.source().connections()),
        lane -> new Lane(lane.stream().map(share -> match(share, settings)).toList()),
        lanes -> proven(summed, lanes));
  }

  private static Found match(Share share, ProofSettings settings) {
    Survey survey = share.sums.survey();
    Tallier tallier =
        new Tallier(
            survey.pair(),
            settings.samples(),
            Watchers.of(survey.target().endpoint()).differences());
    new SecondPass(survey, share.buckets, List.of()).match(share.sums, tallier);
    return new Found(share.position, tallier.findings());
  }

  private static Comparing.Proven proven(Comparing.Summed summed, List<Lane> lanes) {
    Survey.release(summed.sums().stream().map(Sums::survey).toList());
    int samples = summed.input().plan().settings().samples();
    List<Findings> findings =
        new ArrayList<>(Collections.nCopies(summed.sums().size(), Findings.NONE));
    for (Lane lane : lanes) {
      lane.found.forEach(
          each ->
              findings.set(
                  each.position, findings.get(each.position).plus(each.findings, samples)));
    }
    return new Comparing.Proven(
        summed.input(),
        IntStream.range(0, findings.size())
            .mapToObj(i -> summed.sums().get(i).proof(findings.get(i)))
            .toList());
  }
}
