package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Lineage;
import dev.waybill.connectors.design.SequenceRules;
import java.util.List;
import java.util.Set;

/**
 * What a job adds to the copy of one database's own tables.
 *
 * @param reshaped its tables whose rows go to tables that are created in another way
 * @param loans the columns of those that have one of its types
 */
public record Remapping(SequenceRules sequences, Set<TableName> reshaped, List<Loan> loans) {
  public static final Remapping NONE = new Remapping(SequenceRules.NONE, Set.of(), List.of());

  /**
   * A reshaped table's column.
   *
   * @param borrower that table, and {@code name} the column's name there
   * @param created whether the target lacks the table
   */
  public record Loan(TableName borrower, String name, Lineage.Origin origin, boolean created) {}

  /** Whether a reshaped table has a plain copy of this column. */
  public boolean lends(TableName table, String column) {
    return loans.stream()
        .anyMatch(loan -> table.equals(loan.origin.table()) && column.equals(loan.origin.column()));
  }
}
