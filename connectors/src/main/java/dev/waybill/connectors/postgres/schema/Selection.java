package dev.waybill.connectors.postgres.schema;

import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.postgres.PostgresDdl;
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
    Blueprint.Scope scope,
    Remapping remapping) {

  static Selection of(
      Map<TableName, TableName> missing,
      Map<TableName, TableName> all,
      @Nullable String toSchema,
      Blueprint.Scope scope,
      Remapping remapping) {
    Set<String> schemas =
        Stream.concat(all.keySet().stream(), remapping.reshaped().stream())
            .map(TableName::schema)
            .collect(toSet());
    return new Selection(missing, all, schemas, toSchema, scope, remapping);
  }

  /** The name for a part of a table, after the table's new one if it has one. */
  static String following(String part, TableName table, TableName renamed) {
    return table.name().equals(renamed.name())
        ? part
        : PostgresDdl.NAMING.following(part, table.name(), renamed.name());
  }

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
    TableName usual =
        toSchema != null && covers(object.schema())
            ? new TableName(toSchema, object.name())
            : object;
    return remapping.sequences().move(object, usual);
  }

  /** A sequence goes beside its owner, or else where the job and {@code toSchema} say. */
  TableName place(Sequence sequence) {
    TableName name = sequence.name();
    TableName table = sequence.owner() == null ? null : all.get(sequence.owner());
    if (table != null || sequence.ofExtension()) {
      return table == null ? name : new TableName(table.schema(), name.name());
    }
    TableName usual = toSchema == null ? name : new TableName(toSchema, name.name());
    return sequence.freeStanding()
        ? remapping.sequences().rename(name, usual)
        : remapping.sequences().move(name, usual);
  }

  /** A renamed table's sequence takes a name after it, if its own is taken. */
  private TableName place(Sequence sequence, Target target) {
    TableName usual = place(sequence);
    TableName owner = sequence.owner();
    if (owner == null || !includes(owner) || !target.names().containsKey(usual)) {
      return usual;
    }
    TableName other =
        new TableName(usual.schema(), following(usual.name(), owner, placeOfTable(owner)));
    return creates(owner) || target.names().containsKey(other) ? other : usual;
  }

  boolean allows(Sequence sequence) {
    return !sequence.freeStanding() || remapping.sequences().allows(sequence.name());
  }

  /** Whether the sequence is carried even if no table uses it. */
  boolean wants(Sequence sequence) {
    return sequence.freeStanding()
        && allows(sequence)
        && (wholeDatabase() || remapping.sequences().asksFor(sequence.name()));
  }

  /** Where to look for a table in the target, whether or not it is selected. */
  TableName placeOfTable(TableName table) {
    return all.getOrDefault(
        table,
        remapping
            .sequences()
            .move(table, toSchema == null ? table : new TableName(toSchema, table.name())));
  }

  Relocation relocation(Source source, Target target) {
    Map<TableName, TableName> objects = new HashMap<>(all);
    Map<TableName, TableName> calls = new HashMap<>();
    source.sequences().values().forEach(each -> objects.put(each.name(), place(each, target)));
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
