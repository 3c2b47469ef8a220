package dev.waybill.connectors.postgres;

import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.log.Difference;
import dev.waybill.connectors.log.Outcome;
import dev.waybill.connectors.log.Proof;
import dev.waybill.connectors.log.TableResult;
import dev.waybill.connectors.log.Tally;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An outcome as rows of {@code results}, {@code differences} and {@code checks}. */
final class ResultRows {
  private ResultRows() {}

  static void insert(Connection connection, Outcome outcome) throws SQLException {
    String run = outcome.run().id();
    results(run, outcome.tables()).insert(connection);
    differences(run, outcome.proofs()).insert(connection);
    checks(run, outcome.checks()).insert(connection);
  }

  private static JsonRows results(String run, List<TableResult> tables) {
    JsonRows rows =
        new JsonRows(
            "results",
            """
            run, table_name, target_table, status, copied, kept, rejected, inserted, updated, deleted,
            key, faults, rules, not_compared, method,
            all_source_rows, source_rows, target_rows, matched, changed,
            only_source, only_target, duplicated, tolerated, in_flight, source_digest, target_digest, millis
            """);
    for (TableResult table : tables) {
      List<Object> values =
          new ArrayList<>(
              List.of(
                  run,
                  table.table(),
                  table.target(),
                  table.status(),
                  table.copied(),
                  table.kept(),
                  table.rejected(),
                  table.fixes().inserts(),
                  table.fixes().updates(),
                  table.fixes().deletes(),
                  table.key(),
                  table.faults(),
                  table.rules(),
                  table.notCompared()));
      Proof proof = table.proof();
      if (proof != null) {
        Tally tally = proof.tally();
        Collections.addAll(
            values,
            proof.method(),
            proof.allSourceRows(),
            proof.sourceRows(),
            proof.targetRows(),
            proof.matched() - table.rejected(),
            tally.changed(),
            tally.onlySource(),
            tally.onlyTarget(),
            tally.duplicated(),
            tally.tolerated(),
            tally.inFlight(),
            proof.sourceDigest(),
            proof.targetDigest(),
            proof.millis());
      }
      rows.add(values.toArray());
    }
    return rows;
  }

  private static JsonRows differences(String run, List<Proof> proofs) {
    JsonRows rows =
        new JsonRows(
            "differences", "run, table_name, kind, key, column_name, source_value, target_value");
    for (Proof proof : proofs) {
      for (Difference row : proof.samples()) {
        if (row.changes().isEmpty()) {
          rows.add(run, row.table(), row.sort(), row.key().values());
        }
        for (Difference.Change change : row.changes()) {
          rows.add(
              run,
              row.table(),
              row.sort(),
              row.key().values(),
              change.column(),
              change.source(),
              change.target());
        }
      }
    }
    return rows;
  }

  private static JsonRows checks(String run, List<CheckResult> checks) {
    JsonRows rows =
        new JsonRows(
            "checks",
            """
            run, table_name, type, column_name, measure, group_values, source_value, target_value,
            difference, percent, threshold, passed
            """);
    for (CheckResult check : checks) {
      rows.add(
          run,
          check.table(),
          check.type(),
          check.column(),
          check.measure(),
          check.group(),
          check.source(),
          check.target(),
          check.difference(),
          check.percent(),
          check.threshold(),
          check.passed());
    }
    return rows;
  }
}
