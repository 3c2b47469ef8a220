package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;

import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A type as the target can have it: without a default or check whose function it lacks. */
final class TypeDefinition {
  private final Draft draft;
  private final UserType type;
  private final TableName name;
  private final List<Need> needs = new ArrayList<>();
  private final List<String> omissions = new ArrayList<>();
  private final List<Check> checks = new ArrayList<>();
  private final @Nullable String option;

  TypeDefinition(Draft draft, Obstacles obstacles, UserType type) {
    this.draft = draft;
    this.type = type;
    this.name = draft.relocation.of(type.name());
    Needs all = draft.source.needs();
    needs.addAll(all.ofStructure(type));
    String what = type.kind() == 'd' ? "default of domain " : "difference function of range ";
    option = admit(obstacles, what + type.name(), all.ofOption(type)) ? type.option() : null;
    for (Check check : type.checks()) {
      if (admit(obstacles, "check " + check.name() + " on domain " + type.name(), all.of(check))) {
        checks.add(check);
      }
    }
  }

  private boolean admit(Obstacles obstacles, String what, List<Need> ofPart) {
    Optional<Need> obstacle = obstacles.among(ofPart);
    obstacle.ifPresentOrElse(
        need -> omissions.add(what + ", " + need.clause()), () -> needs.addAll(ofPart));
    return obstacle.isEmpty();
  }

  List<Need> needs() {
    return needs;
  }

  void listOmissions() {
    draft.notCarriedOver.addAll(omissions);
  }

  void create() {
    draft.claim(name, "type " + type.name());
    Script script = new Script().add(statement()).comment("type " + quote(name), type.comment());
    for (Column attribute : type.attributes()) {
      script.comment("column " + quote(name) + "." + quote(attribute.name()), attribute.comment());
    }
    // The rows to be loaded may break a check that is not valid.
    Script afterLoad = new Script();
    for (Check check : checks) {
      (check.valid() ? script : afterLoad)
          .add("alter domain " + quote(name) + " add " + draft.relocation.apply(check.clause()))
          .comment(
              "constraint " + quote(check.name()) + " on domain " + quote(name), check.comment());
    }
    draft.found(name, "type " + name, script);
    draft.steps.addAll(afterLoad.steps(Phase.KEYS, name, "checks of domain " + name));
  }

  private String statement() {
    String structure = draft.relocation.apply(type.structure());
    String head = "create type " + quote(name) + " as ";
    return switch (type.kind()) {
      case 'e' -> head + "enum (" + structure + ")";
      case 'c' -> head + "(" + structure + ")";
      case 'r' -> head + "range (subtype = " + structure + rangeOptions() + ")";
      default ->
          "create domain "
              + quote(name)
              + " as "
              + structure
              + (option == null ? "" : " default " + draft.relocation.apply(option));
    };
  }

  private String rangeOptions() {
    String options = "";
    if (option != null) {
      TableName function = Relocation.leadingName(option);
      TableName moved = draft.relocation.calls().get(function);
      options += ", subtype_diff = " + (moved == null ? option : quote(moved));
    }
    if (type.multirange() != null && draft.target.version() >= 14) {
      TableName multirange = draft.relocation.of(type.multirange());
      draft.claim(multirange, "type " + type.multirange());
      options += ", multirange_type_name = " + quote(multirange);
    }
    return options;
  }
}
