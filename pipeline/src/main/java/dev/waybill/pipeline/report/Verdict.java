package dev.waybill.pipeline.report;

import dev.waybill.connectors.Snapshot;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.TableResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A run's verdict in one line: what was found, and how much was compared. */
record Verdict(String word, String sentence) {
  static Verdict of(Outcome outcome) {
    int tables = outcome.tables().size();
    String checks =
        outcome.checks().isEmpty()
            ? ""
            : " " + Words.count(outcome.checks().size(), "check") + " passed.";
    return switch (outcome.status()) {
      case VERIFIED ->
          new Verdict(
              "VERIFIED",
              Words.count(tables, "table")
                  + (outcome.run().snapshot().equals(Snapshot.NONE)
                      ? " equal when read, as the source has no snapshot. "
                      : " equal. ")
                  + coverage(outcome)
                  + checks);
      case DIFFERENT ->
          new Verdict("DIFFERENT", (differences(outcome) + " " + coverage(outcome)).strip());
      case PARTIAL -> partial(outcome, checks);
      default -> new Verdict("NOT VERIFIED", unverified(outcome) + checks);
    };
  }

  private static String unverified(Outcome outcome) {
    if (!outcome.run().verb().equals("copy")) {
      return "No rows were compared.";
    }
    long rows = outcome.tables().stream().mapToLong(TableResult::copied).sum();
    return "Copied "
        + Words.count(rows, "row")
        + " in "
        + Words.count(outcome.tables().size(), "table")
        + ", and compared none.";
  }

  private static Verdict partial(Outcome outcome, String checks) {
    if (outcome.rejected() > 0) {
      String rest =
          outcome.proofs().isEmpty()
              ? "the rest are copied but NOT VERIFIED."
              : "the rest are equal. " + coverage(outcome);
      return new Verdict("PARTIAL", Words.count(outcome.rejected(), "row") + " rejected; " + rest);
    }
    int unproven = outcome.tables().size() - outcome.proofs().size();
    if (unproven > 0) {
      return new Verdict(
          "NOT VERIFIED",
          Words.count(unproven, "table")
              + " not verified; what was compared is equal. "
              + coverage(outcome)
              + checks);
    }
    long inFlight = outcome.proofs().stream().mapToLong(proof -> proof.tally().inFlight()).sum();
    Optional<String> caveat =
        outcome.proofs().stream().map(Proof::caveat).filter(words -> !words.isEmpty()).findFirst();
    String found =
        caveat.isPresent()
            ? caveat.get() + "; what was compared is equal. "
            : inFlight > 0
                ? "Equal when read: "
                    + Words.count(inFlight, "row")
                    + " in flight matched on a second reading. "
                : "The sample is equal. ";
    return new Verdict("NOT VERIFIED", found + coverage(outcome) + checks);
  }

  private static String differences(Outcome outcome) {
    List<String> parts = new ArrayList<>();
    List<Proof> differing =
        outcome.proofs().stream().filter(proof -> proof.tally().differences() > 0).toList();
    if (!differing.isEmpty()) {
      long rows = differing.stream().mapToLong(proof -> proof.tally().differences()).sum();
      parts.add(Words.count(rows, "row") + " in " + Words.count(differing.size(), "table"));
    }
    long faults = outcome.tables().stream().mapToLong(table -> table.faults().size()).sum();
    if (faults > 0) {
      parts.add(Words.count(faults, "schema difference"));
    }
    long failed = outcome.checks().stream().filter(check -> !check.passed()).count();
    if (failed > 0) {
      parts.add(
          Words.number(failed)
              + " of "
              + Words.count(outcome.checks().size(), "check")
              + " failed");
    }
    long equal = outcome.tables().stream().filter(table -> table.status().equals("match")).count();
    if (equal > 0) {
      parts.add(Words.count(equal, "table") + " equal");
    }
    return String.join("; ", parts) + ".";
  }

  private static String coverage(Outcome outcome) {
    if (outcome.proofs().isEmpty()) {
      return "No rows were compared.";
    }
    long compared = outcome.proofs().stream().mapToLong(Proof::sourceRows).sum();
    long all = outcome.proofs().stream().mapToLong(Proof::allSourceRows).sum();
    long skipped = outcome.tables().stream().mapToLong(table -> table.notCompared().size()).sum();
    long rules = outcome.tables().stream().mapToLong(table -> table.rules().size()).sum();
    int unread = outcome.tables().size() - outcome.proofs().size();
    return "Compared %s of %s%s, %s%s."
        .formatted(
            Words.number(compared),
            Words.count(all, "row"),
            unread == 0
                ? ""
                : " in "
                    + outcome.proofs().size()
                    + " of "
                    + Words.count(outcome.tables().size(), "table"),
            skipped == 0 ? "every column" : "all but " + Words.count(skipped, "column"),
            rules == 0 ? "" : ", under " + Words.count(rules, "rule"));
  }

  @Override
  public String toString() {
    return word + "  " + sentence;
  }
}
