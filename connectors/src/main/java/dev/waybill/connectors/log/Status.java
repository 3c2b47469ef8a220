package dev.waybill.connectors.log;

import java.util.Locale;

/** A run's verdict. */
public enum Status {
  /** Every row of every table is proven equal. */
  VERIFIED,
  /** Done, and no proof was asked for. */
  UNVERIFIED,
  /** Nothing wrong was found, but rows were rejected or not all were compared. */
  PARTIAL,
  DIFFERENT,
  REFUSED,
  FAILED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
