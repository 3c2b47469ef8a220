package dev.waybill.pipeline.plan;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.Database;
import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Query;
import dev.waybill.connectors.Snapshot;
import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.proof.Rows;
import dev.waybill.options.Dataset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a pair of queries into something to compare. */
record Datasets(Sides sides, Snapshot snapshot, RuleBook rules, List<String> problems) {
  Optional<Subject> subject(Dataset dataset) {
    Optional<Query> source = describe(dataset, sides.source(), dataset.sourceQuery());
    Optional<Query> target = describe(dataset, sides.target(), dataset.targetQuery());
    if (source.isEmpty() || target.isEmpty()) {
      return Optional.empty();
    }
    if (sides.kinship() == Database.Kinship.SAME
        && source.get().range().equals(target.get().range())) {
      problems.add(
          "The source and the target are one database, so %s would be compared with itself. Name another database, or give the target a query of its own."
              .formatted(dataset.name()));
    }
    snapshot.lockTablesOf(source.get().range());
    Table from = table(dataset, source.get());
    Table to = table(dataset, target.get());
    Columns columns =
        dataset.pairing() == Dataset.Pairing.NAME ? Columns.pair(from, to) : byPosition(from, to);
    return Optional.of(
        rules.apply(
            dataset.name(),
            "",
            new ValueRules(sides.job().rules()).apply(dataset.name(), columns),
            List.of(source.get().range()),
            new Rows.OfQuery(target.get().range())));
  }

  private Optional<Query> describe(Dataset dataset, Endpoint side, String sql) {
    try {
      return Optional.of(side.database().queries().describe(sql));
    } catch (Failure failure) {
      problems.add(
          "The %s query%s must be one SELECT that runs as a subquery. %s%s"
              .formatted(
                  side.role(),
                  dataset.name().equals("query") ? "" : " of " + dataset.name(),
                  failure.getMessage(),
                  sql.contains("\u00a0")
                      ? " It holds non-breaking spaces: make them plain ones."
                      : ""));
      return Optional.empty();
    }
  }

  private Table table(Dataset dataset, Query query) {
    List<String> keys =
        query.fields().stream()
            .map(Field::name)
            .filter(name -> name.replaceFirst("^\\d+:", "").equalsIgnoreCase(Dataset.KEY_COLUMN))
            .toList();
    if (keys.size() > 1) {
      problems.add(
          "A query of %s has more than one %s column. Keep one, or name the key's columns with --key."
              .formatted(dataset.name(), Dataset.KEY_COLUMN));
    }
    return new Table(
        new TableName("", dataset.name()),
        query.fields().stream().map(field -> new Column(field, false, false, false)).toList(),
        keys);
  }

  /** The key columns pair with each other wherever they stand, and the others in order. */
  private static Columns byPosition(Table source, Table target) {
    boolean keyed = !source.key().isEmpty() && !target.key().isEmpty();
    List<Column> from = keyed ? keyFirst(source) : source.columns();
    List<Column> to = keyed ? keyFirst(target) : target.columns();
    int shared = Math.min(from.size(), to.size());
    List<Columns.Pair> pairs =
        IntStream.range(0, shared).mapToObj(i -> new Columns.Pair(from.get(i), to.get(i))).toList();
    return new Columns(
        pairs, from.subList(shared, from.size()), to.subList(shared, to.size()), source.key());
  }

  private static List<Column> keyFirst(Table table) {
    return table.columns().stream()
        .sorted(Comparator.comparing(column -> !table.key().contains(column.name())))
        .toList();
  }
}
