package dev.waybill.connectors;

import java.io.Serializable;

/**
 * A table's schema and name, unquoted and in their exact letter case. An engine without schemas has
 * "".
 */
public record TableName(String schema, String name) implements Serializable {
  @Override
  public String toString() {
    return schema.isEmpty() ? name : schema + "." + name;
  }
}
