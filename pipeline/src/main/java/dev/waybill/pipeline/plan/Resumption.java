package dev.waybill.pipeline.plan;

import dev.waybill.connectors.load.LedgerEntry.State;
import dev.waybill.connectors.load.Route;
import dev.waybill.connectors.proof.Sums;
import dev.waybill.connectors.proof.TablePair;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Settles what stays of an earlier run's work. Its snapshot is gone, and under a new one a range
 * may hold other rows, so only what a proof shows to match is kept.
 */
record Resumption(History history, Route route, List<String> notes) {
  void settle(List<Draft> drafts, Function<List<TablePair>, List<Sums>> firstPass) {
    List<Draft> comparable = new ArrayList<>();
    List<String> reloaded = new ArrayList<>();
    for (Draft draft : drafts) {
      if (draft.action() != Action.RESUME || draft.earlier().state() == State.PUBLISHED) {
        continue;
      }
      if (draft.fitsEarlierPlan()) {
        comparable.add(draft);
      } else {
        reload(draft, reloaded);
      }
    }
    List<Sums> sums =
        comparable.isEmpty()
            ? List.of()
            : firstPass.apply(comparable.stream().map(draft -> draft.landedPair(route)).toList());
    for (int i = 0; i < sums.size(); i++) {
      Draft draft = comparable.get(i);
      if (sums.get(i).differingBuckets().isEmpty()) {
        draft.change(draft.earlier().state() == State.FINISHED ? Action.VERIFY : Action.RESUME);
      } else if (sums.get(i).targetRows() > draft.earlier().rows() && !draft.isStaged()) {
        // Someone else has written to it since, so its rows are not the job's to delete.
        draft.change(history.afresh(draft.unit()));
      } else {
        reload(draft, reloaded);
      }
    }
    if (!reloaded.isEmpty()) {
      notes.add(
          "Loaded "
              + Listing.of(reloaded)
              + " again: what an earlier run wrote no longer matched the source.");
    }
  }

  private static void reload(Draft draft, List<String> reloaded) {
    reloaded.add(draft.unit().name());
    draft.change(draft.isStaged() ? Action.APPEND : Action.REPLACE);
  }
}
