package dev.waybill.connectors.proof;

import dev.waybill.connectors.rows.Row;
import dev.waybill.options.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes differences on, keeping to some keys or noting which it has seen. */
public final class Recheck implements Matcher.Listener {
  private static final int MOST_KEYS = 200_000;

  private final Tallier tallier;
  private final @Nullable Set<Long> only;
  private final Set<Long> seen = new HashSet<>();

  private Recheck(Tallier tallier, @Nullable Set<Long> only) {
    this.tallier = tallier;
    this.only = only;
  }

  /** The first reading: gives the hashes of the keys that differ. */
  public static Set<Long> first(Sums sums, List<Integer> buckets, Tallier tallier) {
    Recheck recheck = new Recheck(tallier, null);
    new SecondPass(sums.survey(), buckets, List.of()).match(sums, recheck);
    return recheck.seen;
  }

  /** The second reading, under later snapshots: only those keys count. */
  public static void second(Survey later, List<Integer> buckets, Set<Long> keys, Tallier tallier) {
    new SecondPass(later, buckets, List.of()).match(new Recheck(tallier, keys), () -> {});
  }

  private void pass(long key, Runnable tell) {
    if (only != null && !only.contains(key)) {
      return;
    }
    long before = tallier.differences();
    tell.run();
    if (tallier.differences() > before && seen.add(key) && seen.size() > MOST_KEYS) {
      throw new Refusal(
          "More than "
              + MOST_KEYS
              + " keys of one table differ, which is too many to be in flight. Leave --recheck-after out.");
    }
  }

  @Override
  public void changed(long key, Row source, Row target, List<Integer> columns) {
    pass(key, () -> tallier.changed(key, source, target, columns));
  }

  @Override
  public void missing(long key, Row source) {
    pass(key, () -> tallier.missing(key, source));
  }

  @Override
  public void extra(long key, Row target) {
    pass(key, () -> tallier.extra(key, target));
  }

  @Override
  public void duplicated(long key, Row target) {
    pass(key, () -> tallier.duplicated(key, target));
  }

  @Override
  public void repeated(long key) {
    pass(key, () -> tallier.repeated(key));
  }
}
