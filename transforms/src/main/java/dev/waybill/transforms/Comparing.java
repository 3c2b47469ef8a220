package dev.waybill.transforms;

import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.proof.ProofPlan;
import dev.waybill.connectors.proof.Sums;
import java.io.Serializable;
import java.util.List;

/**
 * The input of a proof.
 *
 * @param context whatever the steps after the proof need; it is handed on untouched
 */
public record Comparing(ProofPlan plan, Serializable context) implements Serializable {
  /** After the first pass. The target's snapshot is still held. */
  public record Summed(Comparing input, List<Sums> sums) implements Serializable {}

  /** After the second pass: a proof for each of the plan's pairs, in order. */
  public record Proven(Comparing input, List<Proof> proofs) implements Serializable {}
}
