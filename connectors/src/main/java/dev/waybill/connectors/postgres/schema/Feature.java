package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Something in a step's SQL that older servers do not have.
 *
 * @param since the first major version that has it
 */
record Feature(String name, int since, Pattern syntax) {
  private static final Pattern QUOTED = Pattern.compile(Relocation.STRING + "|\"[^\"]*+\"");
  private static final List<Feature> KNOWN =
      List.of(
          of("gen_random_uuid()", 13, "(?<![.\\w])gen_random_uuid\\("),
          of("the types xid8 and pg_snapshot", 13, "\"\" (xid8|pg_snapshot)\\b"),
          of("column compression", 14, " set compression "),
          of("multiranges", 14, "\"\" (int4|int8|num|ts|tstz|date)multirange\\b"),
          of("NULLS NOT DISTINCT", 15, " NULLS NOT DISTINCT"),
          of("ON DELETE SET with a column list", 15, " ON DELETE SET (NULL|DEFAULT) \\("),
          of("collation rules", 16, "create collation .*, rules = "),
          of("IS JSON", 16, " IS (NOT )?JSON\\b"),
          of("SQL/JSON query functions", 17, "\\bJSON_(EXISTS|QUERY|VALUE)\\("),
          of("virtual generated columns", 18, "\\) virtual\\b"),
          of("temporal keys", 18, " WITHOUT OVERLAPS\\)|, PERIOD "),
          of("NOT NULL NO INHERIT", 18, " not null no inherit"),
          of("NOT ENFORCED", 18, " NOT ENFORCED"),
          of("NOT NULL constraints that are not valid", 18, " add constraint \"\" NOT NULL "),
          of("uuidv4() and uuidv7()", 18, "(?<![.\\w])uuidv[47]\\("));

  private static Feature of(String name, int since, String syntax) {
    return new Feature(name, since, Pattern.compile(syntax));
  }

  /** A sentence for each feature that a step uses and a server of that version lacks. */
  static List<String> problems(List<Step> steps, int version) {
    List<Feature> lacking = KNOWN.stream().filter(feature -> feature.since > version).toList();
    List<String> problems = new ArrayList<>();
    for (Step step : steps) {
      String sql = QUOTED.matcher(step.sql()).replaceAll("\"\"");
      for (Feature feature : lacking) {
        if (feature.syntax.matcher(sql).find()) {
          problems.add(
              "Creating the %s takes %s, which came with PostgreSQL %s, and the target runs %s. Upgrade it, or create %s there first."
                  .formatted(step.what(), feature.name, feature.since, version, step.table()));
        }
      }
    }
    return problems;
  }
}
