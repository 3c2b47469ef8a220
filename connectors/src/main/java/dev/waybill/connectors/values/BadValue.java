package dev.waybill.connectors.values;

/** A value that its target column cannot hold exactly. The message names the remedy. */
public final class BadValue extends Exception {
  private static final long serialVersionUID = 1;

  private final String column;

  public BadValue(String column, String message) {
    super(message);
    this.column = column;
  }

  /** The target column's name. */
  public String column() {
    return column;
  }
}
