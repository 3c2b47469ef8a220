package dev.waybill.connectors.postgres.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The steps that give the target the tables it lacks, and all that they need.
 *
 * @param steps in phase order
 * @param problems what would make a step fail, each with its remedy
 * @param notCarriedOver what the source has and the target will not, as noun phrases
 * @param madePlain by source table, the generated columns that are created as plain ones
 * @param claimed the names that the steps take in the target
 * @param lent the columns that the steps provide for, of tables that a job reshapes
 */
public record Blueprint(
    List<Step> steps,
    List<String> problems,
    List<String> notCarriedOver,
    Map<TableName, Set<String>> madePlain,
    Set<TableName> claimed,
    List<Lent> lent) {
  /** How much of the source is being copied. */
  public enum Scope {
    /** Types and sequences that no table uses are created too. */
    WHOLE_DATABASE,
    SOME_TABLES
  }

  /**
   * Reads both catalogs, and changes neither.
   *
   * @param missing the part of {@code all} that the target lacks
   * @param all every selected source relation, with its name in the target
   * @param toSchema where the types and sequences go, if not to their own schemas
   * @param promised what an unfinished run has yet to make, which counts as there
   */
  public static Blueprint draw(
      Connection source,
      Connection target,
      Map<TableName, TableName> missing,
      Map<TableName, TableName> all,
      @Nullable String toSchema,
      Scope scope,
      Remapping remapping,
      List<Step> promised)
      throws SQLException {

    Source catalog = Source.read(source, all.keySet());
    Draft draft =
        new Draft(
            catalog,
            Target.read(target, catalog.extensions().keySet()),
            Selection.of(missing, all, toSchema, scope, remapping));
    Foundations foundations = new Foundations(draft);
    List<Table> tables = admitTables(draft, foundations);
    List<Index> indexes = admitIndexes(draft, foundations);
    List<Lent> lent = Lent.provide(source, draft, foundations);
    if (scope == Scope.WHOLE_DATABASE) {
      foundations.addUnused();
    }
    foundations.addUnusedSequences();
    foundations.listOmissionsFromExistingTypes();

    List<Table> created =
        tables.stream().filter(table -> missing.containsKey(table.relation().name())).toList();
    new Families(created, draft, foundations).create();
    draft.steps.addAll(IndexSteps.of(indexes));
    Relations existing = Relations.read(target);
    new ExistingParents(draft, existing).join(tables, target);
    new References(draft, existing, promised).add(indexes, target);
    created.forEach(table -> finish(table, draft));
    Leftovers.list(source, target, draft);
    if (draft.target.version() < source.getMetaData().getDatabaseMajorVersion()) {
      draft.problems.addAll(Feature.problems(draft.steps, draft.target.version()));
    }
    return new Blueprint(
        draft.steps.stream().sorted(Comparator.comparing(Step::phase)).toList(),
        List.copyOf(draft.problems),
        List.copyOf(draft.notCarriedOver),
        created.stream().collect(toMap(table -> table.relation().name(), Table::plainColumns)),
        draft.claimed(),
        lent);
  }

  /** The source table's generated columns that are created plain, and must be given values. */
  public Set<String> plainColumns(TableName sourceTable) {
    return madePlain.getOrDefault(sourceTable, Set.of());
  }

  // Tables that exist are gone through too, so that a resumed run lists the same omissions.
  private static List<Table> admitTables(Draft draft, Foundations foundations) {
    Map<TableName, List<Sequence>> owned =
        draft.source.sequences().values().stream()
            .filter(sequence -> sequence.owner() != null)
            .collect(groupingBy(sequence -> requireNonNull(sequence.owner())));
    List<Table> tables = new ArrayList<>();
    for (Relation table : draft.source.tables()) {
      tables.add(
          Table.admit(table, owned.getOrDefault(table.name(), List.of()), draft, foundations));
    }
    return tables;
  }

  private static List<Index> admitIndexes(Draft draft, Foundations foundations) {
    List<Index> indexes = new ArrayList<>();
    for (Index index : draft.source.indexes()) {
      Relation table = draft.source.relations().withOid(index.tableOid());
      String what = index.what() + " on " + table.name();
      if (!index.valid()) {
        draft.notCarriedOver.add(what + ", which is not valid");
      } else if (foundations.admit(table, what, draft.source.needs().of(index))
          && draft.selection.creates(table.name())) {
        Index moved = index.moved(draft.relocation, draft.nameFor(index));
        draft.claim(moved.qualifiedName(), what);
        indexes.add(moved);
      }
    }
    return indexes;
  }

  private static void finish(Table table, Draft draft) {
    if (table.relation().rowSecurity()) {
      Script script = new Script().alter(table.name(), "enable row level security");
      draft.steps.addAll(script.steps(Phase.LAST, table.name(), "row security of " + table.name()));
    }
    if (!draft.target.has("compression lz4")
        && table.columns().stream()
            .anyMatch(column -> column.settings().contains("set compression lz4"))) {
      draft.problems.add(
          "The table "
              + table.relation().name()
              + " is compressed with lz4, which the target's server lacks. Create the table there first.");
    }
  }
}
