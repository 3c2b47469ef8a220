package dev.waybill.connectors.values;

/** A value that its target column cannot hold exactly. The message names the remedy. */
public final class BadValue extends Exception {
  private static final long serialVersionUID = 1;

  private final String column;
  private final Objection objection;

  BadValue(String column, String message, Objection objection) {
    super(message, null, false, false);
    this.column = column;
    this.objection = objection;
  }

  /** The target column's name. */
  public String column() {
    return column;
  }

  public Objection objection() {
    return objection;
  }
}
