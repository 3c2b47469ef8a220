package dev.waybill.connectors.compute;

import dev.cel.common.values.CelByteString;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.Row;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an expression's names stand for in one row. Columns are decoded when first used. */
final class Frame {
  private final Field[] inputs;
  private final int[] cells;
  private final @Nullable Object[] decoded;
  private final Object[] variables;
  private Row row = new Row();

  Frame(List<Field> inputs, int[] cells, int variables) {
    this.inputs = inputs.toArray(Field[]::new);
    this.cells = cells.clone();
    this.decoded = new Object[cells.length];
    this.variables = new Object[variables];
  }

  Frame moveTo(Row next) {
    row = next;
    Arrays.fill(decoded, null);
    return this;
  }

  Object column(int input) {
    Object value = decoded[input];
    if (value == null) {
      value =
          row.isNull(cells[input]) ? Term.NULL : JavaType.read(row, cells[input], inputs[input]);
      if (value instanceof byte[] bytes) {
        value = CelByteString.of(bytes);
      }
      decoded[input] = value;
    }
    return value;
  }

  Object variable(int slot) {
    return variables[slot];
  }

  void assign(int slot, Object value) {
    variables[slot] = value;
  }
}
