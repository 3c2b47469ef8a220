package dev.waybill.connectors.postgres.schema;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Ties the new tables to each other and to the target's own: foreign keys, and parents. */
final class Links {
  private static final String UNIQUE_KEYS =
      """
      select i.indrelid, array(select attname::text from pg_attribute where attrelid = i.indrelid
          and attnum = any(i.indkey[0:i.indnkeyatts - 1])) as columns,
        (select bool_and(has_column_privilege(i.indrelid, n, 'references'))
         from unnest(i.indkey[0:i.indnkeyatts - 1]) n) as permitted
      from pg_index i
      where i.indrelid >= 16384 and i.indisunique and i.indisvalid and i.indimmediate
        and i.indpred is null and i.indexprs is null
      """;

  private record UniqueKey(long table, Set<String> columns) {}

  private final Draft draft;
  private final Connection target;
  private final Relations existing;

  Links(Draft draft, Connection target) throws SQLException {
    this.draft = draft;
    this.target = target;
    this.existing = Relations.read(target);
  }

  /**
   * Joins new tables to parents that exist. That waits until the load is over, so that the parent's
   * triggers, indexes and foreign keys have no part in it.
   */
  void joinParents(List<Table> tables) throws SQLException {
    Map<Table, List<Relation>> joins = new LinkedHashMap<>();
    for (Table table : tables) {
      for (Relation parent : draft.source.relations().parents(table.relation())) {
        boolean creates = draft.selection.creates(table.relation().name());
        Optional<Relation> there =
            existing
                .find(
                    draft
                        .selection
                        .all()
                        .getOrDefault(parent.name(), draft.selection.place(parent.name())))
                .filter(found -> found.kind() == parent.kind());
        if (creates && draft.selection.creates(parent.name())) {
          continue;
        }
        if (creates && there.isPresent()) {
          joins.computeIfAbsent(table, key -> new ArrayList<>()).add(there.get());
        } else if (existing
            .find(table.name())
            .filter(found -> !found.parents().isEmpty())
            .isEmpty()) {
          draft.notCarriedOver.add(
              "place of " + table.relation().name() + " under " + parent.name());
        }
      }
    }
    Map<Long, List<Column>> columns =
        Column.read(
            target, Relation.oids(joins.values().stream().flatMap(List::stream).collect(toSet())));
    joins.forEach(
        (table, parents) ->
            parents.forEach(
                parent -> join(table, parent, columns.getOrDefault(parent.oid(), List.of()))));
  }

  private void join(Table table, Relation parent, List<Column> parentColumns) {
    Set<String> own =
        table.columns().stream()
            .map(column -> Target.unquoted(draft.relocation.apply(column.declaration())))
            .collect(toSet());
    Set<String> inherited =
        parentColumns.stream()
            .map(column -> Target.unquoted(column.declaration()))
            .collect(toSet());
    String cause =
        "The table " + table.name() + " cannot be put under the target's " + parent.name();
    if (!parent.owned()) {
      draft.problems.add(cause + ", which this role does not own. Connect as its owner.");
    } else if (!(parent.partitioned() ? own.equals(inherited) : own.containsAll(inherited))) {
      draft.problems.add(
          cause + ", whose columns differ. Make them match, or create the table first.");
    }
    String what = "place of " + table.name() + " under " + parent.name();
    draft.steps.add(
        new Step(Phase.KEYS, table.name(), what, table.join(parent.name(), draft.relocation)));
  }

  /** Adds the new tables' foreign keys, given the OIDs of the source indexes that are built. */
  void addForeignKeys(Set<Long> indexes) throws SQLException {
    Selection selection = draft.selection;
    List<ForeignKey> keys =
        draft.source.foreignKeys().stream().filter(key -> selection.includes(key.table())).toList();
    if (keys.isEmpty()) {
      return;
    }
    Set<String> present =
        ForeignKey.read(target, existing).stream().map(ForeignKey::what).collect(toSet());
    Set<Long> selected = keys.stream().map(ForeignKey::oid).collect(toSet());
    List<ForeignKey> added = new ArrayList<>();
    List<ForeignKey> toExisting = new ArrayList<>();
    for (ForeignKey key : keys) {
      ForeignKey moved = key.moved(draft.relocation);
      boolean toNew = selection.creates(key.referenced());
      if (!copiedWhole(key.referenced()) || (toNew && !indexes.contains(key.index()))) {
        if (!selected.contains(key.parent()) && !present.contains(moved.what())) {
          draft.notCarriedOver.add(key.what() + ", which refers to " + key.referenced());
        }
      } else if (selection.creates(key.table())) {
        if (!comesFromExistingParent(key, present)) {
          added.add(moved);
          if (!toNew) {
            toExisting.add(moved);
          }
        }
      } else if (toNew && !selected.contains(key.parent())) {
        draft.notCarriedOver.add(key.what() + ", which refers to " + key.referenced());
      }
    }
    checkReferences(toExisting);
    draft.steps.addAll(ForeignKeySteps.of(added));
  }

  private boolean comesFromExistingParent(ForeignKey key, Set<String> present) {
    return key.parent() != 0
        && draft.source.foreignKeys().stream()
            .filter(parent -> parent.oid() == key.parent())
            .anyMatch(
                parent ->
                    present.contains(parentIn(parent)) || comesFromExistingParent(parent, present));
  }

  private String parentIn(ForeignKey key) {
    TableName table =
        draft.selection.all().getOrDefault(key.table(), draft.selection.place(key.table()));
    return key.moved(new Relocation(Map.of(key.table(), table), Map.of())).what();
  }

  /** Whether every row of the source table will be in the target's. */
  private boolean copiedWhole(TableName table) {
    Relations relations = draft.source.relations();
    Predicate<TableName> arrives =
        draft.selection.creates(table) ? draft.selection::creates : draft.selection::includes;
    return relations.find(table).stream()
        .flatMap(relations::withPartitions)
        .map(Relation::name)
        .allMatch(arrives);
  }

  private void checkReferences(List<ForeignKey> keys) throws SQLException {
    if (keys.isEmpty()) {
      return;
    }
    Map<UniqueKey, Boolean> permitted =
        Sql.list(
                target,
                UNIQUE_KEYS,
                row ->
                    Map.entry(
                        new UniqueKey(row.getLong(1), Set.copyOf(Sql.strings(row, "columns"))),
                        row.getBoolean(3)))
            .stream()
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one));
    for (ForeignKey key : keys) {
      long table = existing.find(key.referenced()).map(Relation::oid).orElse(0L);
      Boolean may = permitted.get(new UniqueKey(table, Set.copyOf(key.referencedColumns())));
      if (may == null) {
        draft.problems.add(
            "The %s needs a unique key on %s (%s) in the target. Add one first."
                .formatted(
                    key.what(), key.referenced(), String.join(", ", key.referencedColumns())));
      } else if (!may) {
        draft.problems.add(
            "This role may not add the %s. Grant it REFERENCES on %s."
                .formatted(key.what(), key.referenced()));
      }
    }
  }
}
