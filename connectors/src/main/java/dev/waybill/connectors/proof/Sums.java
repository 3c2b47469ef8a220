package dev.waybill.connectors.proof;

import static java.util.stream.Collectors.groupingBy;

import dev.waybill.connectors.digest.Digest;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.log.Difference;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.values.Changes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What the first pass found for one pair.
 *
 * @param target the target's rows together with the rejected ones
 */
public record Sums(
    Survey survey, Digest source, Digest target, long rejected, Changes changes, long millis)
    implements Serializable {
  /** Adds up the parts, which must cover every range of every survey. */
  public static List<Sums> of(List<Survey> surveys, List<FirstPass.Part> parts) {
    Map<Integer, List<FirstPass.Part>> bySurvey =
        parts.stream().collect(groupingBy(FirstPass.Part::position));
    List<Sums> all = new ArrayList<>();
    for (Survey survey : surveys) {
      Digest source = new Digest(survey.buckets());
      Digest target = FirstPass.rejects(survey);
      long rejected = target.rows();
      Changes changes = Changes.NONE;
      long millis = 0;
      for (FirstPass.Part part : bySurvey.getOrDefault(all.size(), List.of())) {
        (part.side() == Side.SOURCE ? source : target).addAll(part.digest());
        changes = changes.plus(part.changes());
        millis += part.millis();
      }
      all.add(new Sums(survey, source, target, rejected, changes, millis));
    }
    return all;
  }

  public List<Integer> differingBuckets() {
    return source.differingBuckets(target).stream()
        .filter(bucket -> bucket < survey.sampled())
        .toList();
  }

  /** The same survey in more buckets, if its totals differ and it has too few to tell where. */
  public Optional<Survey> finer() {
    return survey.buckets() == 1 && !source.equals(target) ? survey.inBuckets() : Optional.empty();
  }

  public long targetRows() {
    return target.rows() - rejected;
  }

  static long rows(Digest digest, List<Integer> buckets) {
    return buckets.stream().mapToLong(digest::rows).sum();
  }

  /** The proof, given what the second pass found in all of {@link #differingBuckets}. */
  public Proof proof(Findings findings) {
    List<Integer> compared = IntStream.range(0, survey.sampled()).boxed().toList();
    return new Proof(
        survey.method() == Survey.Method.SERVER
            ? "hashed in the servers"
            : "hashed over canonical rows",
        survey.sampled() < survey.buckets(),
        survey.pair().caveat(),
        source.rows(),
        rows(source, compared),
        rows(target, compared) - rejected - findings.ignored(),
        source.only(compared).hex(),
        target.only(compared).hex(),
        findings.tally(),
        changes,
        findings.samples().stream().sorted(Comparator.comparing(Difference::key)).toList(),
        millis + findings.millis());
  }
}
