package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A selected table, cut down to the parts that the target can have.
 *
 * @param name its name in the target
 * @param expressions the defaults and generation expressions that are kept, by column name
 * @param sequences those that its columns own
 * @param needs all that its definition relies on
 */
record Table(
    Relation relation,
    TableName name,
    List<Column> columns,
    Map<String, String> expressions,
    List<Check> checks,
    List<Sequence> sequences,
    List<Need> needs) {
  static Table admit(
      Relation relation, List<Sequence> owned, Draft draft, Foundations foundations) {
    Needs all = draft.source.needs();
    List<Need> needs = new ArrayList<>(all.of(relation));
    String key = relation.partitioned() ? "partition key of " : "table ";
    foundations.require(relation, key + relation.name(), all.of(relation));
    List<Column> columns = draft.source.columnsOf(relation);
    Map<String, String> expressions = new HashMap<>();
    for (Column column : columns) {
      String name = relation.name() + "." + column.name();
      foundations.require(relation, "column " + name, all.ofType(column));
      needs.addAll(all.ofType(column));
      if (column.expression() != null && !relation.unenforced()) {
        String what = (column.isGenerated() ? "generation expression of " : "default of ") + name;
        if (foundations.admit(relation, what, all.ofExpression(column))) {
          expressions.put(column.name(), draft.relocation.apply(column.expression()));
          needs.addAll(all.ofExpression(column));
        }
      }
    }
    List<Check> checks = new ArrayList<>();
    for (Check check : draft.source.checksOf(relation)) {
      if (foundations.admit(
          relation, "check " + check.name() + " on " + relation.name(), all.of(check))) {
        checks.add(check);
        needs.addAll(all.of(check));
      }
    }
    TableName name = draft.relocation.of(relation.name());
    return new Table(relation, name, columns, expressions, checks, owned, needs);
  }

  /** The generated columns that have lost their expression. */
  Set<String> plainColumns() {
    return columns.stream()
        .filter(column -> column.isGenerated() && !expressions.containsKey(column.name()))
        .map(Column::name)
        .collect(toSet());
  }

  Optional<Sequence> identityOf(Column column) {
    return sequences.stream()
        .filter(sequence -> sequence.identity() && sequence.ownerColumn().equals(column.name()))
        .findFirst();
  }

  Optional<Check> check(String named) {
    return checks.stream().filter(check -> check.name().equals(named)).findFirst();
  }

  /** The statement that makes this table a partition or a child of one that exists. */
  String join(TableName parent, Relocation relocation) {
    String bound = relation.bound();
    return bound == null
        ? "alter table " + quote(name) + " inherit " + quote(parent)
        : "alter table "
            + quote(parent)
            + " attach partition "
            + quote(name)
            + " "
            + relocation.apply(bound);
  }
}
