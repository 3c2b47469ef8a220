package dev.waybill.connectors.discover;

import java.io.Serializable;

/**
 * What keeps a value out of its column.
 *
 * @param reason to follow "it"
 * @param rule the rule that lets the value through, as it is typed, or empty
 */
record Hitch(Finding.Grade grade, String reason, String rule) implements Serializable {
  /** In place of a position among a probe's types, where none of them helps. */
  static final int NO_TYPE = Integer.MAX_VALUE;

  static final Hitch NULL = failure("is NULL");
  static final Hitch MADE_NULL = failure("is NULL after its rule");

  private static Hitch failure(String reason) {
    return new Hitch(Finding.Grade.WILL_FAIL, reason, "");
  }

  boolean isNull() {
    return equals(NULL) || equals(MADE_NULL);
  }
}
