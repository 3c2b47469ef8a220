package dev.waybill.connectors;

/**
 * A table's column.
 *
 * @param generated computed by the server, so never written
 * @param required a row that leaves it out is refused
 */
public record Column(Field field, boolean generated, boolean required, boolean notNull) {
  public String name() {
    return field.name();
  }
}
