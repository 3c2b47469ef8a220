package dev.waybill.connectors.firebird;

import dev.waybill.connectors.rows.ValueType;

/**
 * How a column of text or bytes is stored.
 *
 * @param length in characters, or {@link ValueType#UNLIMITED} for a blob
 * @param collation empty for the character set's own, which compares bytes
 * @param filtered whether it is a blob of an application's own subtype, which no string converts to
 */
record Storage(
    CharacterSet characterSet, int length, boolean padded, String collation, boolean filtered) {
  static final int LONGEST_VARCHAR = 32_765;

  boolean isBlob() {
    return length == ValueType.UNLIMITED;
  }

  boolean isBinary() {
    return characterSet.name().equals(CharacterSet.OCTETS);
  }

  /** Whether a UTF8 connection is given the stored bytes, unconverted. */
  boolean passesUnchanged() {
    return isBinary() || characterSet.name().equals(CharacterSet.UTF8);
  }

  /** What it takes of a row, where a blob has only its id. */
  int bytes() {
    return isBlob() ? Long.BYTES : length * characterSet.width();
  }

  /** The server copies bytes to and from this type as they are. */
  static String rawVarchar(int bytes) {
    return "varchar(" + Math.max(1, Math.min(bytes, LONGEST_VARCHAR)) + ") character set none";
  }
}
