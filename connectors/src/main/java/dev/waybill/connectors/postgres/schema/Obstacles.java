package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the needs that the target neither meets nor can be made to meet. */
final class Obstacles {
  private final Draft draft;
  private final Map<Need, Optional<Need>> known = new HashMap<>();

  Obstacles(Draft draft) {
    this.draft = draft;
  }

  /** For a part of a table, which may also rely on the other tables that are being created. */
  Optional<Need> inTable(List<Need> needs) {
    return among(
        needs.stream()
            .filter(need -> !(need.isRelation() && draft.selection.creates(need.name())))
            .toList());
  }

  Optional<Need> among(List<Need> needs) {
    for (Need need : needs) {
      Optional<Need> obstacle = known.get(need);
      if (obstacle == null) {
        obstacle = behind(need);
        known.put(need, obstacle);
      }
      if (obstacle.isPresent()) {
        return obstacle;
      }
    }
    return Optional.empty();
  }

  /** Names the cause and the remedy, for something that cannot do without the obstacle. */
  String problem(String what, Need obstacle) {
    String extension = obstacle.extension();
    if (extension == null) {
      return "The %s needs the %s, which the target lacks and Waybill cannot make. Create it there first."
          .formatted(what, obstacle.what());
    }
    return draft.target.offered().containsKey(extension)
        ? "The extension %s is needed, and this role may not create it. Have a superuser run CREATE EXTENSION %s CASCADE in the target."
            .formatted(extension, quote(extension))
        : "The extension %s is needed, and the target's server does not offer it. Install its package there."
            .formatted(extension);
  }

  private Optional<Need> behind(Need need) {
    Target target = draft.target;
    TableName name = draft.relocation.of(need.name());
    boolean met;
    if (need.extension() != null) {
      met = obtainable(need.extension());
    } else if (need.kind().equals("type") && !target.types().containsKey(name)) {
      UserType type = draft.source.types().get(need.oid());
      if (type != null && !type.needsCode()) {
        return among(draft.source.needs().ofStructure(type));
      }
      met = false;
    } else if (need.kind().equals("collation")) {
      Collation collation = draft.source.collations().get(need.oid());
      met =
          target.collations().containsKey(name)
              || target.has(collation == null ? need.what() : collation.support());
    } else if (need.isRelation()) {
      met = target.names().containsKey(name);
    } else if (need.kind().equals("sequence")) {
      Sequence sequence = draft.source.sequences().get(need.oid());
      met =
          sequence == null || draft.selection.allows(sequence) || target.names().containsKey(name);
    } else {
      met = need.kind().equals("type") || target.has(draft.relocation.apply(need.what()));
    }
    return met ? Optional.empty() : Optional.of(need);
  }

  private boolean obtainable(String extension) {
    return draft.target.extensions().containsKey(extension)
        || (draft.target.offered().getOrDefault(extension, false)
            && requireNonNull(draft.source.extensions().get(extension)).requires().stream()
                .allMatch(this::obtainable));
  }
}
