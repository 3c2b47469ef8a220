package dev.waybill.connectors.postgres.schema;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the new tables those of their foreign keys that can hold in the target. */
final class References {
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

  // What a key loses when it is translated.
  private static final Pattern OPTIONS =
      Pattern.compile("MATCH FULL|DEFERRABLE|(?<=SET NULL |SET DEFAULT )\\(.*?\\)");

  private record UniqueKey(long table, Set<String> columns) {}

  private record Constraint(TableName table, String name) {}

  private final Draft draft;
  private final Selection selection;
  private final Relations existing;
  private final Map<TableName, List<Step>> promised;
  private final Map<Long, ForeignKey> byOid = new HashMap<>();
  private final Set<Constraint> present = new HashSet<>();

  References(Draft draft, Relations existing, List<Step> promised) {
    this.promised =
        promised.stream()
            .filter(step -> existing.find(step.table()).isPresent())
            .collect(groupingBy(Step::table));
    this.draft = draft;
    this.selection = draft.selection;
    this.existing = existing;
    draft.source.foreignKeys().forEach(key -> byOid.put(key.oid(), key));
  }

  /** Adds them, given the indexes that the new tables get. */
  void add(List<Index> indexes, Connection target) throws SQLException {
    draft.source.foreignKeys().forEach(this::listOptions);
    List<ForeignKey> keys =
        draft.source.foreignKeys().stream()
            .filter(key -> selection.includes(key.table()) && !isTranslated(key))
            .toList();
    if (keys.isEmpty()) {
      return;
    }
    ForeignKey.read(target, existing)
        .forEach(key -> present.add(new Constraint(key.table(), key.name())));
    Set<Long> built = indexes.stream().map(Index::oid).collect(toSet());
    List<ForeignKey> added = new ArrayList<>();
    List<ForeignKey> toExisting = new ArrayList<>();
    for (ForeignKey key : keys) {
      boolean fromNew = selection.creates(key.table());
      boolean toNew = selection.creates(key.referenced());
      if (!copiedWhole(key.referenced()) || (toNew && !(fromNew && built.contains(key.index())))) {
        omit(key);
      } else if (fromNew && !comesFromExistingParent(key)) {
        ForeignKey moved = key.moved(draft.relocation);
        added.add(moved);
        if (!toNew) {
          toExisting.add(moved);
        }
      }
    }
    check(toExisting, target);
    draft.steps.addAll(ForeignKeySteps.of(added));
  }

  /** A key to a table that a job reshapes is made with that table. */
  private boolean isTranslated(ForeignKey key) {
    return key.valid()
        && isReshaped(key.referenced())
        && draft
            .source
            .relations()
            .find(key.table())
            .filter(table -> table.bound() == null)
            .isPresent();
  }

  private boolean isReshaped(TableName table) {
    return selection.remapping().reshaped().contains(table) && !selection.includes(table);
  }

  private void listOptions(ForeignKey key) {
    boolean made =
        selection.creates(key.table())
            ? isTranslated(key)
            : selection.remapping().loans().stream()
                .anyMatch(loan -> loan.created() && key.table().equals(loan.origin().table()));
    Matcher options = OPTIONS.matcher(key.definition());
    while (made && options.find()) {
      draft.notCarriedOver.add(options.group() + " of " + key.what());
    }
  }

  private void omit(ForeignKey key) {
    ForeignKey parent = byOid.get(key.parent());
    if ((parent == null || !selection.includes(parent.table())) && !isPresent(key)) {
      draft.notCarriedOver.add(key.what() + ", which refers to " + key.referenced());
    }
  }

  private boolean comesFromExistingParent(ForeignKey key) {
    ForeignKey parent = byOid.get(key.parent());
    // A parent that is not selected may be out of reach. A key of the table's own does no harm.
    return parent != null
        && selection.includes(parent.table())
        && (isPresent(parent) || comesFromExistingParent(parent));
  }

  private boolean isPresent(ForeignKey key) {
    TableName table = draft.relocation.of(key.table());
    return present.contains(new Constraint(table, key.name()))
        || awaits(table, step -> step.what().equals(ForeignKey.what(key.name(), table)));
  }

  private boolean awaits(TableName table, Predicate<Step> test) {
    return promised.getOrDefault(table, List.of()).stream().anyMatch(test);
  }

  /** Whether every row of the source table will be in the target's. */
  private boolean copiedWhole(TableName table) {
    Relations relations = draft.source.relations();
    Predicate<TableName> arrives =
        selection.creates(table) ? selection::creates : selection::includes;
    return relations.find(table).stream()
        .flatMap(relations::withPartitions)
        .map(Relation::name)
        .allMatch(arrives);
  }

  private void check(List<ForeignKey> keys, Connection target) throws SQLException {
    if (keys.isEmpty()) {
      return;
    }
    Jdbc.Reader<Map.Entry<UniqueKey, Boolean>> reader =
        row ->
            Map.entry(
                new UniqueKey(row.getLong(1), Set.copyOf(Sql.strings(row, "columns"))),
                row.getBoolean(3));
    Map<UniqueKey, Boolean> permitted = new HashMap<>();
    Jdbc.list(target, UNIQUE_KEYS, reader)
        .forEach(key -> permitted.put(key.getKey(), key.getValue()));
    for (ForeignKey key : keys) {
      // The catalog cannot tell of keys that are set aside, or not built yet.
      if (awaits(
          key.referenced(),
          step -> step.phase() == Step.Phase.INDEXES || step.phase() == Step.Phase.KEYS)) {
        continue;
      }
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
