package dev.waybill.connectors.rows;

import java.io.Serializable;

/**
 * A column's type.
 *
 * @param precision a decimal's digits, a text's characters or a time's fractional digits; {@link
 *     #UNLIMITED} where the type sets none
 * @param scale a limited decimal's digits after the point, which may be negative; otherwise 0
 * @param name the type as its own server spells it, modifier included
 * @param shape the type's structure, free of schemas, OIDs and domains: two native types with one
 *     shape hold the same values
 * @param encoder the server function that gives a native value's binary form, or empty
 */
public record ValueType(
    Kind kind, int precision, int scale, String name, String shape, String encoder)
    implements Serializable {
  public static final int UNLIMITED = -1;

  public static ValueType of(Kind kind, String name) {
    return new ValueType(kind, UNLIMITED, 0, name, name, "");
  }

  public boolean isNative() {
    return kind == Kind.NATIVE || kind == Kind.NATIVE_TEXT;
  }

  public ValueType named(String spelling) {
    return new ValueType(kind, precision, scale, spelling, shape, encoder);
  }

  /** The same column, read or written in its server's text form. */
  public ValueType asText() {
    return new ValueType(Kind.NATIVE_TEXT, UNLIMITED, 0, name, shape, "");
  }
}
