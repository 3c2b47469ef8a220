package dev.waybill.connectors.load;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Step;
import dev.waybill.connectors.TableName;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The changes that a copy makes to the target's schema, worked out before any is made.
 *
 * @param removal SQL that sets keys, indexes and triggers aside and empties replaced tables
 * @param restoration what brings them back
 * @param creation what makes the missing tables, with their keys and indexes
 * @param plainColumns by source table, the generated columns that are created as plain ones
 * @param restCommand a shell command that brings what is not carried over
 */
public record SchemaPlan(
    String removal,
    List<Step> restoration,
    List<Step> creation,
    Completion completion,
    Map<TableName, Set<String>> plainColumns,
    List<String> problems,
    List<String> notes,
    List<String> notCarriedOver,
    String restCommand)
    implements Serializable {
  /** The work that needs all rows in place, such as advancing sequences. Safe to repeat. */
  public interface Completion extends Serializable {
    void run(Database target);
  }
}
