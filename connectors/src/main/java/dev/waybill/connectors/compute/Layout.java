package dev.waybill.connectors.compute;

import dev.waybill.api.Columns;
import dev.waybill.connectors.Field;
import dev.waybill.options.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The columns that a transformer gets, then those that it adds, and what it declared of each. */
final class Layout implements Columns {
  private final List<Field> inputs;
  private final List<String> known;

  /** By position among the known, in order. */
  private final Map<Integer, Field> outputs = new TreeMap<>();

  private final Map<String, Integer> positions = new HashMap<>();
  private boolean settled;

  Layout(List<Field> inputs) {
    this.inputs = inputs;
    known = new ArrayList<>(inputs.stream().map(Field::name).toList());
    inputs.forEach(field -> outputs.put(outputs.size(), field));
  }

  @Override
  public List<String> names() {
    return outputs.values().stream().map(Field::name).toList();
  }

  @Override
  public Class<?> type(String name) {
    return JavaType.of(output(position(name)).type().kind()).javaClass();
  }

  @Override
  public void add(String name, Class<?> type) {
    requireOpen();
    if (known.stream().anyMatch(name::equalsIgnoreCase)) {
      throw new Refusal("There is a column " + name + " already. Use retype() to change it.");
    }
    outputs.put(known.size(), field(name, type));
    known.add(name);
  }

  @Override
  public void remove(String name) {
    requireOpen();
    outputs.remove(position(name));
  }

  @Override
  public void retype(String name, Class<?> type) {
    requireOpen();
    int position = position(name);
    outputs.put(position, field(output(position).name(), type));
  }

  /** Ends the declarations. */
  void settle() {
    if (outputs.isEmpty()) {
      throw new Refusal("It leaves no column.");
    }
    settled = true;
  }

  List<Field> inputs() {
    return inputs;
  }

  Map<Integer, Field> outputs() {
    return outputs;
  }

  int size() {
    return known.size();
  }

  int position(String name) {
    Integer position = positions.get(name);
    if (position == null) {
      position = ColumnNames.require(name, known);
      positions.put(name, position);
    }
    return position;
  }

  Field output(int position) {
    Field field = outputs.get(position);
    if (field == null) {
      throw new Refusal("The column " + known.get(position) + " was removed.");
    }
    return field;
  }

  private static Field field(String name, Class<?> type) {
    return new Field(name, name, JavaType.of(type).columnType());
  }

  private void requireOpen() {
    if (settled) {
      throw new Refusal("Columns can be declared only in setUp().");
    }
  }
}
