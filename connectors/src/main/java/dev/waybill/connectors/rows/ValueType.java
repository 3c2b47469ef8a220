package dev.waybill.connectors.rows;

import static java.util.stream.Collectors.toSet;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A column's type. Every cell that a reader gives for it fits its precision and scale.
 *
 * @param precision a decimal's digits, a text's characters or a time's fractional digits; {@link
 *     #UNLIMITED} where the type sets none, which for a time means 6
 * @param scale a limited decimal's digits after the point, which may be negative; otherwise 0
 * @param name the type as its own server spells it, modifier included
 * @param shape the type's structure, free of schemas, OIDs and domains: two native types with one
 *     shape hold the same values
 * @param encoder the server function that gives a native value's binary form, or empty
 * @param gaps the values of its kind that it cannot hold
 */
public record ValueType(
    Kind kind,
    int precision,
    int scale,
    String name,
    String shape,
    String encoder,
    List<Gap> gaps,
    Set<Trait> traits)
    implements Serializable {
  public static final int UNLIMITED = -1;

  /** What sets a type apart from others of its kind. */
  public enum Trait {
    /** Its reader may give {@link Misfit} cells. */
    LOOSE,
    /** Its writer takes {@link Misfit#ZERO_DATE} cells. */
    TAKES_ZERO_DATES,
    /**
     * A wall clock, in an engine with no better type for an instant, which it then keeps in UTC.
     */
    TAKES_UTC,
    /** That of an auto-increment column. */
    COUNTER,
    /** Text that its server compares without regard to letter case. */
    CASE_BLIND,
    /** Text that only the target's server can read, which may round or respell it. */
    UNREAD
  }

  public ValueType(Kind kind, int precision, int scale, String name, String shape, String encoder) {
    this(kind, precision, scale, name, shape, encoder, List.of(), Set.of());
  }

  public static ValueType of(Kind kind, String name) {
    return of(kind, UNLIMITED, 0, name);
  }

  public static ValueType of(Kind kind, int precision, String name) {
    return of(kind, precision, 0, name);
  }

  public static ValueType of(Kind kind, int precision, int scale, String name) {
    return new ValueType(kind, precision, scale, name, name, "");
  }

  public boolean isNative() {
    return kind == Kind.NATIVE || kind == Kind.NATIVE_TEXT;
  }

  public boolean isLimited() {
    return precision != UNLIMITED;
  }

  /** A time's digits after the second's point. */
  public int fractionDigits() {
    return isLimited() ? precision : 6;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public ValueType named(String spelling) {
    return new ValueType(kind, precision, scale, spelling, shape, encoder, gaps, traits);
  }

  public ValueType without(Gap... more) {
    List<Gap> all = Stream.concat(gaps.stream(), Stream.of(more)).distinct().toList();
    return new ValueType(kind, precision, scale, name, shape, encoder, all, traits);
  }

  public ValueType with(Trait trait) {
    Set<Trait> all = Stream.concat(traits.stream(), Stream.of(trait)).collect(toSet());
    return new ValueType(kind, precision, scale, name, shape, encoder, gaps, all);
  }

  /** The same column, read or written in its server's text form. */
  public ValueType asText() {
    return new ValueType(Kind.NATIVE_TEXT, UNLIMITED, 0, name, shape, "", gaps, traits);
  }

  /** This type as it meets another: a native interval is decoded for a type that is not native. */
  public ValueType facing(ValueType other) {
    if (isNative()
        && shape.matches("interval(\\(\\d\\))?")
        && (other.kind == Kind.INTERVAL || other.kind == Kind.TIME)) {
      return new ValueType(
          Kind.INTERVAL,
          shape.endsWith(")") ? shape.charAt(9) - '0' : UNLIMITED,
          0,
          name,
          shape,
          "");
    }
    return this;
  }
}
