package dev.waybill.connectors.check;

import dev.waybill.connectors.TableName;
import java.io.Serializable;
import java.util.List;

/**
 * What a foreign key demands.
 *
 * @param full a row must have all of its columns NULL, or none
 */
public record ForeignKey(
    TableName table,
    List<String> columns,
    TableName parent,
    List<String> parentColumns,
    boolean full)
    implements Serializable {
  @Override
  public String toString() {
    return String.join(", ", columns) + " → " + parent;
  }
}
