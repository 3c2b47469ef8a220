package dev.waybill.connectors;

import dev.waybill.connectors.rows.ValueType;
import java.io.Serializable;

/**
 * A value that is read from, or written to, each row.
 *
 * @param sql what yields the value in its engine's SQL: a quoted column, or an expression
 */
public record Field(String name, String sql, ValueType type) implements Serializable {
  public Field as(ValueType other) {
    return new Field(name, sql, other);
  }
}
