package dev.waybill.connectors.csv;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waybill.connectors.Column;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Step;
import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.load.SchemaPlan;
import dev.waybill.connectors.load.SchemaRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Plans the files of the tables that a folder lacks. A file's step holds its columns, in JSON. */
record NewFiles(Folder folder) {
  private static final ObjectMapper JSON = new ObjectMapper();

  SchemaPlan plan(SchemaRequest request) {
    List<Step> steps = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    Map<TableName, List<Field>> created = new HashMap<>();
    Map<TableName, Set<String>> plain = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Table table : request.tables().values()) {
      TableName target = request.missing().get(table.name());
      if (target == null) {
        continue;
      }
      List<String> names = table.columns().stream().map(Column::name).toList();
      if (!Folder.canName(target) || names.isEmpty() || names.contains("")) {
        problems.add(
            "No CSV file can have the name or the columns of %s. --exclude it."
                .formatted(table.name()));
      } else if (!taken.add(target.name().toLowerCase(Locale.ROOT))) {
        problems.add(
            "%s differs from another table in letter case alone, which not every file system keeps apart. --exclude one."
                .formatted(table.name()));
      }
      steps.add(
          new Step(
              Step.Phase.TABLES,
              target,
              "file " + fileName(target),
              JSON.valueToTree(names).toString()));
      created.put(
          table.name(),
          IntStream.range(0, names.size())
              .mapToObj(
                  i -> new Origin(i, Spelling.PLAIN).column(names.get(i), Origin.TEXT).field())
              .toList());
      plain.put(table.name(), Set.copyOf(names));
    }
    if (!request.types().isEmpty()) {
      problems.add("--type does not apply, as CSV files have no types. Leave it out.");
    }
    return new SchemaPlan(
        List.of(),
        List.of(),
        steps,
        target -> {},
        created,
        plain,
        problems,
        List.of(),
        steps.isEmpty()
            ? List.of()
            : List.of("all but names and rows: a CSV file has no types, keys or defaults"),
        "");
  }

  private String fileName(TableName table) {
    return Folder.fileName(table, folder.settings(table).compresses());
  }

  Map<TableName, Output> outputs(SchemaPlan plan) {
    Map<TableName, Output> outputs = new HashMap<>();
    for (Step step : plan.creation()) {
      String[] columns =
          Disk.call("plan " + step.what(), () -> JSON.readValue(step.sql(), String[].class));
      outputs.put(step.table(), Output.creating(fileName(step.table()), List.of(columns)));
    }
    return outputs;
  }
}
