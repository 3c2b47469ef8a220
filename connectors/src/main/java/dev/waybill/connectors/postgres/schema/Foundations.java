package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.Objects.requireNonNull;

import dev.waybill.connectors.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Creates what tables rest on, each thing once and after whatever it rests on itself. */
final class Foundations {
  private final Draft draft;
  private final Obstacles obstacles;
  private final Set<String> extensions = new HashSet<>();
  private final Set<Long> types = new HashSet<>();
  private final Map<TableName, Collation> collations = new HashMap<>();
  private final Set<Long> sequences = new HashSet<>();

  Foundations(Draft draft) {
    this.draft = draft;
    this.obstacles = new Obstacles(draft);
  }

  /** Provides for a part that a table cannot do without. */
  void require(Relation table, String what, List<Need> needs) {
    if (needs.isEmpty() || !draft.selection.creates(table.name())) {
      return;
    }
    obstacles
        .inTable(needs)
        .ifPresentOrElse(
            obstacle -> draft.problems.add(obstacles.problem(what, obstacle)),
            () -> provideForTable(needs));
  }

  /** The same for a table that is created in another way. */
  void require(String what, List<Need> needs) {
    if (!offer(needs)) {
      draft.problems.add(obstacles.problem(what, obstacles.among(needs).orElseThrow()));
    }
  }

  /** Provides for all of these, if the target can have them. */
  boolean offer(List<Need> needs) {
    boolean possible = obstacles.among(needs).isEmpty();
    if (possible) {
      needs.forEach(this::provide);
    }
    return possible;
  }

  /** Provides for a part that a table can do without, or else lists it and answers false. */
  boolean admit(Relation table, String what, List<Need> needs) {
    if (needs.isEmpty()) {
      return true;
    }
    Optional<Need> obstacle = obstacles.inTable(needs);
    if (obstacle.isEmpty() || obstacle.get().extension() != null) {
      require(table, what, needs);
    }
    obstacle.ifPresent(need -> draft.notCarriedOver.add(what + ", " + need.clause()));
    return obstacle.isEmpty();
  }

  /** Whether a sequence is created ahead of the tables. */
  boolean creates(Sequence sequence) {
    return sequences.contains(sequence.oid());
  }

  /** Adds the types and collations that no table needs, or lists them. */
  void addUnused() {
    Source source = draft.source;
    source.collations().values().forEach(each -> addUnused("collation", each.oid(), each.name()));
    source.types().values().stream()
        .filter(type -> !type.ofExtension())
        .forEach(type -> addUnused("type", type.oid(), type.name()));

    source.extensions().keySet().stream()
        .filter(name -> !extensions.contains(name) && !draft.target.extensions().containsKey(name))
        .forEach(name -> draft.notCarriedOver.add("extension " + name));
  }

  void addUnusedSequences() {
    draft.source.sequences().values().stream()
        .filter(draft.selection::wants)
        .forEach(sequence -> addUnused("sequence", sequence.oid(), sequence.name()));
  }

  private void addUnused(String kind, long oid, TableName name) {
    TableName moved = draft.relocation.of(name);
    Target target = draft.target;
    if (target.types().containsKey(moved)
        || target.collations().containsKey(moved)
        || target.names().containsKey(moved)) {
      return;
    }
    Need need = new Need(kind, oid, quote(name), null);
    if (obstacles.among(List.of(need)).isEmpty() && target.mayCreateIn(moved.schema())) {
      provide(need);
    } else {
      draft.notCarriedOver.add(kind + " " + name);
    }
  }

  /** Lists the parts that the target's copies of the source's types have had to go without. */
  void listOmissionsFromExistingTypes() {
    for (UserType type : draft.source.types().values()) {
      if (!type.ofExtension()
          && !type.needsCode()
          && draft.selection.covers(type.name().schema())
          && draft.target.types().containsKey(draft.relocation.of(type.name()))) {
        new TypeDefinition(draft, obstacles, type).listOmissions();
      }
    }
  }

  // A sequence that a new table owns is created with that table.
  private void provideForTable(List<Need> needs) {
    for (Need need : needs) {
      Sequence sequence =
          need.kind().equals("sequence") ? draft.source.sequences().get(need.oid()) : null;
      if (sequence == null
          || sequence.owner() == null
          || !draft.selection.creates(sequence.owner())) {
        provide(need);
      }
    }
  }

  private void provide(Need need) {
    if (need.extension() != null) {
      extension(need.extension());
      return;
    }
    Source source = draft.source;
    switch (need.kind()) {
      case "type" -> Optional.ofNullable(source.types().get(need.oid())).ifPresent(this::type);
      case "collation" ->
          Optional.ofNullable(source.collations().get(need.oid())).ifPresent(this::collation);
      case "sequence" ->
          Optional.ofNullable(source.sequences().get(need.oid())).ifPresent(this::sequence);
      default -> {}
    }
  }

  private void extension(String name) {
    if (draft.target.extensions().containsKey(name) || !extensions.add(name)) {
      return;
    }
    Extension extension = requireNonNull(draft.source.extensions().get(name));
    extension.requires().forEach(this::extension);
    draft.provide(extension.schema());
    draft.found(
        new TableName(extension.schema(), name),
        "extension " + name,
        new Script()
            .add("create extension " + quote(name) + " schema " + quote(extension.schema())));
  }

  private void type(UserType type) {
    if (!types.add(type.oid())) {
      return;
    }
    TableName name = draft.relocation.of(type.name());
    UserType existing = draft.target.types().get(name);
    if (existing != null) {
      type.mismatch(existing, draft.relocation).ifPresent(how -> differs("type " + name, how));
      // The types inside it must agree as well.
      draft.source.needs().ofStructure(type).stream()
          .filter(need -> draft.target.types().containsKey(draft.relocation.of(need.name())))
          .forEach(this::provide);
      return;
    }
    TypeDefinition definition = new TypeDefinition(draft, obstacles, type);
    definition.needs().forEach(this::provide);
    definition.listOmissions();
    definition.create();
  }

  private void collation(Collation collation) {
    TableName name = draft.relocation.of(collation.name());
    Collation existing = draft.target.collations().getOrDefault(name, collations.get(name));
    if (existing == null) {
      collations.put(name, collation);
      draft.createIn(name.schema());
      draft.found(name, "collation " + name, collation.create(name));
    } else if (!existing.options().equals(collation.options())) {
      differs("collation " + name, "has " + existing.options() + ", not " + collation.options());
    }
  }

  private void sequence(Sequence sequence) {
    TableName name = draft.relocation.of(sequence.name());
    boolean exists = Objects.equals(draft.target.names().get(name), 'S');
    if (!exists && sequences.add(sequence.oid())) {
      draft.claim(name, "sequence " + sequence.name());
      draft.found(name, "sequence " + name, sequence.create(name, draft.target));
    }
  }

  private void differs(String what, String how) {
    draft.problems.add(
        "The target's "
            + what
            + " "
            + how
            + ". Make it match the source's, or copy to another schema.");
  }
}
