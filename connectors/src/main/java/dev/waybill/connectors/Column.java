package dev.waybill.connectors;

import dev.waybill.connectors.rows.ValueType;
import java.io.Serializable;

/**
 * A table's column.
 *
 * @param generated computed by the server, so never written
 * @param required a row that leaves it out is refused
 */
public record Column(Field field, boolean generated, boolean required, boolean notNull)
    implements Serializable {
  public String name() {
    return field.name();
  }

  public Column with(Field other) {
    return new Column(other, generated, required, notNull);
  }

  public Column as(ValueType type) {
    return with(field.as(type));
  }
}
