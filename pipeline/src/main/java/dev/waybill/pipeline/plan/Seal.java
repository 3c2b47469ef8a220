package dev.waybill.pipeline.plan;

import dev.waybill.connectors.Terms;
import dev.waybill.connectors.load.LedgerEntry;
import java.util.Optional;

/** Keeps rows that were masked with one key from being mixed with rows under another. */
final class Seal {
  private static final String WORDS = ", masked with key ";

  private Seal() {}

  /** What the ledger's description of a source ends in. */
  static String suffix(Terms terms) {
    return terms.seal().isEmpty() ? "" : WORDS + terms.seal();
  }

  static Optional<String> broken(LedgerEntry entry, Terms terms) {
    boolean differs =
        entry.rows() > 0
            && entry.source().contains(WORDS)
            && !terms.seal().isEmpty()
            && !entry.source().endsWith(suffix(terms));
    return differs
        ? Optional.of(
            "%s was masked with another key than the job has now. Give the same maskingKey, or copy it anew with --if-exists replace."
                .formatted(entry.table()))
        : Optional.empty();
  }
}
