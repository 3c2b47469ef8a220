package dev.waybill.connectors.rows;

/**
 * Why a stored value is no value of its column's type. It travels as its text in a marked cell, so
 * that it is never taken for NULL or for another value. Rejects store the ordinals: only append.
 */
public enum Misfit {
  /** A date whose year, month or day is zero. */
  ZERO_DATE("is a zero date"),
  /** Such as text in a number column, or a day that the calendar lacks. */
  OTHER_TYPE("is not a value of its column's type"),
  /** Bytes that are no text in their character set. The cell's text is their hex. */
  UNDECODABLE("is not text in its character set"),
  /** A wall-clock time that its zone skipped. */
  SKIPPED_TIME("does not exist in that time zone"),
  /**
   * What an expression gave up on. The cell's text says why, and holds none of the row's values.
   */
  FAILED("could not be computed");

  private final String reason;

  Misfit(String reason) {
    this.reason = reason;
  }

  /** What is wrong with such a value, to follow "it". */
  public String reason() {
    return reason;
  }

  /** Whether the cell's text is the whole value, which a text column can then take. */
  public boolean isText() {
    return this != UNDECODABLE && this != FAILED;
  }
}
