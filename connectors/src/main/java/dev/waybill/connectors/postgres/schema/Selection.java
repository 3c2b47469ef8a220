package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which tables are copied, and where to.
 *
 * @param schemas the source schemas of the selected tables
 */
record Selection(
    Map<TableName, TableName> missing,
    Map<TableName, TableName> all,
    Set<String> schemas,
    @Nullable String toSchema,
    Blueprint.Scope scope) {
  boolean creates(TableName table) {
    return missing.containsKey(table);
  }

  boolean includes(TableName table) {
    return all.containsKey(table);
  }

  boolean wholeDatabase() {
    return scope == Blueprint.Scope.WHOLE_DATABASE;
  }

  boolean covers(String schema) {
    return wholeDatabase() || schemas.contains(schema);
  }

  /** Where an object belongs in the target, going by its schema alone. */
  TableName place(TableName object) {
    return toSchema != null && covers(object.schema())
        ? new TableName(toSchema, object.name())
        : object;
  }

  /** Where to look for a table in the target, whether or not it is selected. */
  TableName placeOfTable(TableName table) {
    return all.getOrDefault(
        table, toSchema == null ? table : new TableName(toSchema, table.name()));
  }

  Relocation relocation(Source source, Target target) {
    Map<TableName, TableName> objects = new HashMap<>(all);
    Map<TableName, TableName> calls = new HashMap<>();
    source
        .sequences()
        .values()
        .forEach(each -> objects.put(each.name(), each.targetName(all, toSchema)));
    source
        .collations()
        .values()
        .forEach(each -> objects.putIfAbsent(each.name(), place(each.name())));
    for (UserType type : source.types().values()) {
      if (type.ofExtension() || type.needsCode()) {
        continue;
      }
      for (TableName name :
          Stream.of(type.name(), type.multirange()).filter(Objects::nonNull).toList()) {
        objects.put(name, place(name));
        // A range is made by a function of its own name.
        if (type.kind() == 'r') {
          calls.put(name, place(name));
        }
      }
    }
    Relocation ofTypes = new Relocation(Map.copyOf(objects), Map.of());
    for (Need need : source.needs().all()) {
      TableName name = need.name();
      Extension installed = target.extensions().get(need.extension());
      if (need.extension() != null) {
        TableName member =
            installed == null ? name : new TableName(installed.schema(), name.name());
        objects.put(name, member);
        calls.put(name, member);
      } else if (need.kind().equals("function")) {
        // A function is never created, so it moves only if the target has it in the new place.
        Relocation moved = new Relocation(ofTypes.objects(), Map.of(name, place(name)));
        if (target.has(moved.apply(need.what()))) {
          calls.put(name, place(name));
        }
      }
    }
    objects.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
    calls.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
    return new Relocation(objects, calls);
  }
}
