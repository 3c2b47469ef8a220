package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.literal;
import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns indexes and their keys into the steps that build them. */
final class IndexSteps {
  private static final Pattern DEFERRABLE = Pattern.compile(" DEFERRABLE( INITIALLY DEFERRED)?$");

  private final List<Step> steps = new ArrayList<>();
  private final Map<Long, List<Index>> byParent;

  private IndexSteps(List<Index> indexes) {
    byParent = indexes.stream().collect(groupingBy(Index::parent));
  }

  static List<Step> of(List<Index> indexes) {
    IndexSteps plan = new IndexSteps(indexes);
    indexes.stream()
        .filter(index -> !index.partitioned())
        .collect(groupingBy(Index::table, LinkedHashMap::new, Collectors.toList()))
        .forEach(plan::build);
    Set<Long> oids = indexes.stream().map(Index::oid).collect(toSet());
    indexes.stream().filter(index -> !oids.contains(index.parent())).forEach(plan::assemble);
    return plan.steps;
  }

  static String drop(Index index) {
    return index.key() == null
        ? "drop index " + quote(index.qualifiedName())
        : "alter table " + quote(index.table()) + " drop constraint " + quote(index.name());
  }

  private void build(TableName table, List<Index> indexes) {
    // An exclusion constraint cannot adopt an index, and adding it locks out every other build.
    if (indexes.size() == 1
        || indexes.stream().anyMatch(index -> index.key() != null && index.key().excludes())) {
      Script script = new Script();
      indexes.forEach(index -> script.add(whole(index)).add(details(index)));
      String what = indexes.stream().map(Index::what).collect(joining(", "));
      steps.addAll(script.steps(Phase.INDEXES, table, what));
      return;
    }
    for (Index index : indexes) {
      Script create = inTablespace(index, createIndex(index));
      steps.addAll(create.steps(Phase.INDEXES, table, "index " + index.name()));
      steps.addAll(adopt(index).add(details(index)).steps(Phase.KEYS, table, index.what()));
    }
  }

  /** Makes a partitioned index of its parts, which keep their own names that way. */
  private void assemble(Index index) {
    if (!index.partitioned()) {
      return;
    }
    Script script = whole(index);
    for (Index part : byParent.getOrDefault(index.oid(), List.of())) {
      assemble(part);
      script.add(
          "alter index %s attach partition %s"
              .formatted(quote(index.qualifiedName()), quote(part.qualifiedName())));
    }
    steps.addAll(script.add(details(index)).steps(Phase.KEYS, index.table(), index.what()));
  }

  private static Script whole(Index index) {
    Index.Key key = index.key();
    if (key == null) {
      return inTablespace(index, createIndex(index));
    }
    String definition = key.definition();
    // Only an exclusion constraint's definition shows its index's options.
    if (key.kind() != 'x' && !index.options().isEmpty()) {
      definition =
          DEFERRABLE.matcher(definition).replaceFirst("")
              + " with "
              + Script.options(index.options())
              + deferrability(key);
    }
    return inTablespace(
        index,
        "alter table "
            + table(index)
            + " add constraint "
            + quote(index.name())
            + " "
            + definition);
  }

  private static String createIndex(Index index) {
    return (index.unique() ? "create unique index " : "create index ")
        + quote(index.name())
        + " on "
        + table(index)
        + " "
        + index.body();
  }

  // Without ONLY the server also indexes the partitions that have no part of their own to attach.
  private static String table(Index index) {
    return (index.skipsPartitions() ? "" : "only ") + quote(index.table());
  }

  private static Script adopt(Index index) {
    Index.Key key = index.key();
    if (key == null) {
      return new Script();
    }
    String kind = key.kind() == 'p' ? "primary key" : "unique";
    return new Script()
        .alter(
            index.table(),
            "add constraint %1$s %2$s using index %1$s%3$s"
                .formatted(quote(index.name()), kind, deferrability(key)));
  }

  private static String deferrability(Index.Key key) {
    Matcher matcher = DEFERRABLE.matcher(key.definition());
    return matcher.find() ? matcher.group() : "";
  }

  private static Script inTablespace(Index index, String statement) {
    if (index.tablespace() == null) {
      return new Script().add(statement);
    }
    return new Script()
        .add("set local default_tablespace = " + literal(index.tablespace()))
        .add(statement)
        .add("set local default_tablespace = ''");
  }

  private static Script details(Index index) {
    String name = quote(index.qualifiedName());
    Script script = new Script().comment("index " + name, index.comment());
    if (index.key() != null) {
      String key = "constraint " + quote(index.name()) + " on " + quote(index.table());
      script.comment(key, index.key().comment());
    }
    index.statistics().forEach(action -> script.add("alter index " + name + " " + action));
    if (index.clustered()) {
      script.alter(index.table(), "cluster on " + quote(index.name()));
    }
    if (index.replicaIdentity()) {
      script.alter(index.table(), "replica identity using index " + quote(index.name()));
    }
    return script;
  }
}
