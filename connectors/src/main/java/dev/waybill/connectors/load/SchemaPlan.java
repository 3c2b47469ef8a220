package dev.waybill.connectors.load;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Step;
import dev.waybill.connectors.TableName;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The changes that a copy makes to the target's schema, worked out before any is made.
 *
 * @param removal SQL that sets keys, indexes and triggers aside and empties replaced tables
 * @param restoration what brings them back
 * @param creation what makes the missing tables, with their keys and indexes
 * @param created by source table, the columns that are created, in order, unless they are as the
 *     source has them
 * @param plainColumns by source table, the generated columns that are created as plain ones
 * @param restCommand a shell command that brings what is not carried over, or empty
 */
public record SchemaPlan(
    List<String> removal,
    List<Step> restoration,
    List<Step> creation,
    Completion completion,
    Map<TableName, List<Field>> created,
    Map<TableName, Set<String>> plainColumns,
    List<String> problems,
    List<String> notes,
    List<String> notCarriedOver,
    String restCommand)
    implements Serializable {
  public SchemaPlan with(List<String> setAside, List<Step> putBack, Completion last) {
    return new SchemaPlan(
        setAside,
        putBack,
        creation,
        last,
        created,
        plainColumns,
        problems,
        notes,
        notCarriedOver,
        restCommand);
  }

  public SchemaPlan withCreation(List<Step> steps) {
    return new SchemaPlan(
        removal,
        restoration,
        steps,
        completion,
        created,
        plainColumns,
        problems,
        notes,
        notCarriedOver,
        restCommand);
  }

  /**
   * Without the making of these tables, and what it would leave behind. Keys that refer to them
   * stay.
   */
  public SchemaPlan notCreating(Set<TableName> tables) {
    List<Step> others =
        creation.stream()
            .filter(
                step -> step.phase() == Step.Phase.FOUNDATIONS || !tables.contains(step.table()))
            .toList();
    return tables.isEmpty()
        ? this
        : new SchemaPlan(
            removal,
            restoration,
            others,
            completion,
            created,
            plainColumns,
            problems,
            notes,
            List.of(),
            "");
  }

  public SchemaPlan withProblems(List<String> more) {
    return new SchemaPlan(
        removal,
        restoration,
        creation,
        completion,
        created,
        plainColumns,
        Stream.concat(problems.stream(), more.stream()).toList(),
        notes,
        notCarriedOver,
        restCommand);
  }

  /** The work that needs all rows in place, such as advancing sequences. Safe to repeat. */
  public interface Completion extends Serializable {
    void run(Database target);
  }
}
