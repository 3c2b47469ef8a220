package dev.waybill.transforms;

import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** Compares each pair of a plan by keyed hashes, reading both sides anew. */
public final class Reconcile
    extends PTransform<PCollection<Comparing>, PCollection<Comparing.Proven>> {
  private static final long serialVersionUID = 1L;

  private final MatchRows secondPass;

  private Reconcile(MatchRows secondPass) {
    this.secondPass = secondPass;
  }

  public static Reconcile create() {
    return new Reconcile(MatchRows.create());
  }

  /** See {@link MatchRows#withRecheck}. */
  public Reconcile withRecheck() {
    return new Reconcile(secondPass.withRecheck());
  }

  @Override
  public PCollection<Comparing.Proven> expand(PCollection<Comparing> input) {
    return input.apply(DigestTables.create()).apply(secondPass);
  }
}
