package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A blueprint in the making: what it is drawn from, and what has been decided so far. */
final class Draft {
  private static final int LONGEST_NAME = 63;

  final Source source;
  final Target target;
  final Selection selection;
  final Relocation relocation;
  final List<Step> steps = new ArrayList<>();
  final Set<String> problems = new LinkedHashSet<>();
  final Set<String> notCarriedOver = new TreeSet<>();

  private final Map<TableName, String> claims = new HashMap<>();
  private final Set<String> provided = new HashSet<>();

  Draft(Source source, Target target, Selection selection) {
    this.source = source;
    this.target = target;
    this.selection = selection;
    this.relocation = selection.relocation(source, target);
  }

  /** Reserves a name in the target for a new relation, index or type, and sees to its schema. */
  void claim(TableName name, String what) {
    createIn(name.schema());
    checkLength(name.name());
    String rival = claims.putIfAbsent(name, what);
    if (rival != null) {
      problems.add(
          "The %s and the %s would both be named %s. Rename one, or copy them to different schemas."
              .formatted(rival, what, name));
    } else if (target.names().containsKey(name)
        || (target.types().containsKey(name) && what.startsWith("table "))) {
      problems.add(
          "The %s cannot be created, as the target has another %s. Rename that, or copy to another schema."
              .formatted(what, name));
    }
  }

  Set<TableName> claimed() {
    return Set.copyOf(claims.keySet());
  }

  /** An index keeps its name, unless that is taken and its table has a new one. */
  String nameFor(Index index) {
    TableName table = relocation.of(index.table());
    TableName own = new TableName(table.schema(), index.name());
    return target.names().containsKey(own) || claims.containsKey(own)
        ? Selection.following(index.name(), index.table(), table)
        : index.name();
  }

  void createIn(String schema) {
    if (!target.mayCreateIn(schema)) {
      problems.add(
          target.schemas().containsKey(schema)
              ? "This role may not create objects in the target's schema "
                  + schema
                  + ". Grant it USAGE and CREATE on that schema."
              : "This role may not create the schema "
                  + schema
                  + " in the target. Grant it CREATE on the database, or create the schema first.");
    } else {
      provide(schema);
    }
  }

  /** Creates the schema if the target lacks it. */
  void provide(String schema) {
    if (!target.schemas().containsKey(schema) && provided.add(schema)) {
      checkLength(schema);
      found(
          new TableName(schema, ""),
          "schema " + schema,
          new Script().add("create schema " + quote(schema)));
    }
  }

  void found(TableName object, String what, Script script) {
    steps.addAll(script.steps(Phase.FOUNDATIONS, object, what));
  }

  private void checkLength(String name) {
    if (name.getBytes(UTF_8).length > LONGEST_NAME) {
      problems.add(
          "The name "
              + name
              + " would be cut to 63 bytes, and could then collide with another. Choose a shorter one.");
    }
  }
}
