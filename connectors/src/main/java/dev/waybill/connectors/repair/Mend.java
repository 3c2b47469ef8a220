package dev.waybill.connectors.repair;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Relations;
import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.log.Fixes;
import dev.waybill.connectors.proof.Sums;
import dev.waybill.connectors.proof.Survey;
import dev.waybill.connectors.values.Changes;
import dev.waybill.options.Refusal;
import java.io.Serializable;
import java.util.List;

/**
 * Brings what an earlier run landed up to date by key, where little of it has gone stale.
 *
 * @param sums of the landed ranges in the source, against the target's table
 * @param load reads each column as those sums compare it
 */
public record Mend(Sums sums, TableLoad load) implements Serializable {
  /** Past this, loading the table again costs less than sorting so many of its rows. */
  public static boolean isWorthwhile(Sums sums) {
    return 2 * sums.differingBuckets().size() <= sums.survey().buckets();
  }

  /**
   * The table's keys must have been set aside, since the rows that they point to may not be there.
   */
  public Fixes run() {
    Database target = load.route().target().database();
    String snapshot = target.snapshot(all -> Relations.readable(all, List.of(load.into()))).id();
    // The table is as it was summed, which the second pass checks.
    Survey survey = sums.survey().under(load.route().snapshot(), snapshot);
    try (RepairTransaction transaction =
        target.repair(snapshot, () -> Survey.release(List.of(survey)))) {
      Fixes fixes =
          Mender.gather(
              transaction,
              load,
              new Sums(survey, sums.source(), sums.target(), 0, Changes.NONE, 0));
      transaction.recount(load, fixes.inserts() - fixes.deletes());
      transaction.commit();
      return fixes;
    } catch (Refusal refusal) {
      throw new Failure(String.valueOf(refusal.getMessage()))
          .during("bring " + load.table() + " up to date");
    }
  }
}
