package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Creates the missing tables. Those that need one another, by descent, a row type or a sequence,
 * form a family and share a step, so that steps can run in any order.
 */
final class Families {
  private final Draft draft;
  private final Foundations foundations;
  private final Map<TableName, Table> tables = new LinkedHashMap<>();
  private final Map<TableName, TableName> heads = new HashMap<>();

  Families(List<Table> missing, Draft draft, Foundations foundations) {
    this.draft = draft;
    this.foundations = foundations;
    missing.forEach(table -> tables.put(table.relation().name(), table));
  }

  void create() {
    for (TableName name : tables.keySet()) {
      draft.claim(table(name).name(), "table " + name);
      Stream.concat(prerequisites(name).stream(), sequenceOwners(name))
          .forEach(relative -> unite(name, relative));
    }
    Prerequisites.first(tables.keySet(), this::prerequisites).stream()
        .collect(groupingBy(this::head, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(family -> create(family.stream().map(this::table).toList()));
  }

  private void create(List<Table> family) {
    Script sequences = new Script();
    Script script = new Script();
    List<Step> checks = new ArrayList<>();
    for (Table table : family) {
      TableDefinition definition = new TableDefinition(table, parents(table), draft);
      script.add(definition.create());
      for (Sequence sequence : table.sequences()) {
        addSequence(sequence, table, sequences, script);
      }
      // Children first: a parent's check merges with a child's, but not the other way round.
      checks.addAll(
          0,
          definition
              .addUncheckedConstraints()
              .steps(Phase.KEYS, table.name(), "checks of " + table.name()));
    }
    TableName first = family.get(0).name();
    draft.steps.addAll(sequences.add(script).steps(Phase.TABLES, first, "table " + first));
    draft.steps.addAll(checks);
  }

  private void addSequence(Sequence sequence, Table owner, Script before, Script after) {
    TableName name = draft.relocation.of(sequence.name());
    if (sequence.identity()) {
      draft.claim(name, "sequence " + sequence.name());
      after.comment("sequence " + quote(name), sequence.comment());
      return;
    }
    if (!foundations.creates(sequence)) {
      draft.claim(name, "sequence " + sequence.name());
      before.add(sequence.create(name, draft.target));
    }
    after.add(
        "alter sequence %s owned by %s.%s"
            .formatted(quote(name), quote(owner.name()), quote(sequence.ownerColumn())));
  }

  private List<Table> parents(Table table) {
    return draft.source.relations().parents(table.relation()).stream()
        .map(Relation::name)
        .filter(tables::containsKey)
        .map(this::table)
        .toList();
  }

  private List<TableName> prerequisites(TableName name) {
    Table table = table(name);
    Stream<TableName> identities =
        ownedSequences(table).filter(Sequence::identity).map(Sequence::owner);
    return Stream.of(
            parents(table).stream().map(parent -> parent.relation().name()),
            table.needs().stream().filter(Need::isRelation).map(Need::name),
            identities)
        .flatMap(names -> names)
        .filter(tables::containsKey)
        .toList();
  }

  private Stream<TableName> sequenceOwners(TableName name) {
    return ownedSequences(table(name)).map(Sequence::owner);
  }

  /** The sequences that the table uses and a missing table owns. */
  private Stream<Sequence> ownedSequences(Table table) {
    return table.needs().stream()
        .filter(need -> need.kind().equals("sequence"))
        .map(need -> draft.source.sequences().get(need.oid()))
        .filter(sequence -> sequence != null && tables.containsKey(sequence.owner()));
  }

  private void unite(TableName one, TableName other) {
    if (!head(one).equals(head(other))) {
      heads.put(head(one), head(other));
    }
  }

  private TableName head(TableName member) {
    TableName head = member;
    while (heads.containsKey(head)) {
      head = heads.get(head);
    }
    return head;
  }

  private Table table(TableName name) {
    return requireNonNull(tables.get(name));
  }
}
