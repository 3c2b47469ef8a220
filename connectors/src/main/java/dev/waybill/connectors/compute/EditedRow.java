package dev.waybill.connectors.compute;

import dev.waybill.api.DataRow;
import dev.waybill.connectors.rows.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A packed row, with the values that a transformer has set on top of it. */
final class EditedRow implements DataRow {
  private static final Object NULL = new Object();

  private final Layout layout;
  private final @Nullable Object[] edits;
  private Row packed;

  EditedRow(Layout layout, Row packed) {
    this.layout = layout;
    this.edits = new Object[layout.size()];
    this.packed = packed;
  }

  EditedRow moveTo(Row next) {
    packed = next;
    Arrays.fill(edits, null);
    return this;
  }

  @Override
  public @Nullable Object get(String column) {
    return value(layout.position(column));
  }

  @Override
  public <T> @Nullable T get(String column, Class<T> type) {
    Object value = get(column);
    if (value != null && !type.isInstance(value)) {
      throw new Uncomputable(
          column + " is a " + value.getClass().getSimpleName() + ", not a " + type.getSimpleName());
    }
    return type.cast(value);
  }

  @Override
  public DataRow set(String column, @Nullable Object value) {
    int position = layout.position(column);
    layout.output(position);
    edits[position] = value == null ? NULL : value;
    return this;
  }

  Row packed() {
    return packed;
  }

  boolean isEdited(int position) {
    return edits[position] != null;
  }

  @Nullable Object value(int position) {
    Object edit = edits[position];
    if (edit != null) {
      return NULL.equals(edit) ? null : edit;
    }
    return position >= layout.inputs().size() || packed.isNull(position)
        ? null
        : JavaType.read(packed, position, layout.inputs().get(position));
  }
}
