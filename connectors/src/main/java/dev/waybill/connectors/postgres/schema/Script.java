package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.literal;
import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of one step, as they are gathered. */
final class Script {
  private final List<String> statements = new ArrayList<>();

  Script add(String statement) {
    statements.add(statement);
    return this;
  }

  Script add(Script other) {
    statements.addAll(other.statements);
    return this;
  }

  Script alter(TableName table, String action) {
    return add("alter table only " + quote(table) + " " + action);
  }

  Script comment(String object, @Nullable String comment) {
    return comment == null ? this : add("comment on " + object + " is " + literal(comment));
  }

  String sql() {
    return String.join(";\n", statements);
  }

  /** One step, or none if there is nothing to run. */
  List<Step> steps(Phase phase, TableName table, String what) {
    return statements.isEmpty() ? List.of() : List.of(new Step(phase, table, what, sql()));
  }

  /** Options as the catalog keeps them, {@code name=value}, in the form that DDL takes. */
  static String options(List<String> options) {
    return options.stream()
        .map(option -> option.split("=", 2))
        .map(option -> option[0] + " = " + literal(option[1]))
        .collect(joining(", ", "(", ")"));
  }
}
