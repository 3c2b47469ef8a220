package dev.waybill.pipeline.plan;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.load.SchemaPlan;
import dev.waybill.options.TypeOverride;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the user's settings ask of the tables that a copy creates. */
record NewTables(Inventory inventory, List<TypeOverride> overrides, ValueRules rules) {
  /** All the source's tables. A column that a rule may make NULL is created to allow it. */
  Map<TableName, Table> sources() {
    Map<TableName, Table> tables = new LinkedHashMap<>();
    for (Unit unit : inventory.units()) {
      tables.put(
          unit.source().name(),
          unit.source()
              .withColumns(
                  column ->
                      rules.mayMakeNull(unit.name(), column.field())
                          ? new Column(column.field(), column.generated(), false, false)
                          : column));
    }
    return tables;
  }

  Map<TableName, Map<String, String>> types() {
    Map<TableName, Map<String, String>> types = new HashMap<>();
    for (Unit unit : inventory.units()) {
      for (TypeOverride override : overrides) {
        unit.source().columns().stream()
            .filter(column -> override.column().names(unit.name(), column.name()))
            .forEach(
                column ->
                    types
                        .computeIfAbsent(unit.source().name(), table -> new HashMap<>())
                        .put(column.name(), override.type()));
      }
    }
    return types;
  }

  List<String> misspelt() {
    return overrides.stream()
        .flatMap(
            override ->
                ValueRules.misspelt("--type", override.column(), inventory.units()).stream())
        .toList();
  }

  /** The target's table, as the plan will make it. */
  static Table asCreated(Unit unit, SchemaPlan schema) {
    Table source = unit.source();
    List<Field> fields = schema.created().get(source.name());
    Set<String> plain = schema.plainColumns().getOrDefault(source.name(), Set.of());

    List<Column> columns = new ArrayList<>();
    for (Column column : source.columns()) {
      columns.add(
          new Column(
              fields == null ? column.field() : fields.get(columns.size()),
              column.generated() && !plain.contains(column.name()),
              column.required(),
              column.notNull()));
    }
    return new Table(unit.target(), columns, fields == null ? source.key() : List.of());
  }
}
