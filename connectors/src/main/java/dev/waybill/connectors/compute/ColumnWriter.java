package dev.waybill.connectors.compute;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.BadValue;
import dev.waybill.connectors.values.RowConverter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packs one column of a transformer's rows, exactly or not at all. For one thread. */
final class ColumnWriter {
  private final int position;
  private final Field column;
  private final boolean inherited;
  private final JavaType type;
  private final RowBuffer plain = new RowBuffer(0);
  private final RowBuffer fitted = new RowBuffer(0);
  private final Row view = new Row();
  private final ValueType plainType;
  private @Nullable RowConverter converter;

  ColumnWriter(Layout layout, int position) {
    this.position = position;
    column = layout.output(position);
    inherited = position < layout.inputs().size() && layout.inputs().get(position).equals(column);
    type = JavaType.of(column.type().kind());
    plainType = type.typeFor(column.type());
  }

  void append(EditedRow row, RowBuffer out) {
    if (inherited && !row.isEdited(position)) {
      row.packed().copyCell(position, out);
      return;
    }
    Object value = row.value(position);
    if (value == null) {
      out.addNull();
      return;
    }
    if (!type.javaClass().isInstance(value)) {
      throw new Uncomputable(
          column.name() + " takes a " + type.className() + ", not a " + value.getClass().getName());
    }
    plain.truncate(0);
    plain.beginRow(1);
    type.append(value, plainType.kind(), plain);
    fitted.truncate(0);
    try {
      converter().convert(view.moveTo(plain.array(), 0), fitted);
    } catch (BadValue e) {
      throw new Uncomputable(
          "%s, of type %s, cannot hold the value that was set, as it %s%s"
              .formatted(
                  column.name(),
                  column.type().name(),
                  e.objection().reason(),
                  inherited ? "; retype() lifts a column's limits" : ""));
    }
    out.addRaw(fitted.array(), Short.BYTES, fitted.size() - Short.BYTES);
  }

  private RowConverter converter() {
    if (converter == null) {
      converter = RowConverter.of(List.of(column.as(plainType)), List.of(column));
    }
    return converter;
  }
}
