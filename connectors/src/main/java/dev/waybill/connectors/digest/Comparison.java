package dev.waybill.connectors.digest;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.Shape;
import java.io.Serializable;
import java.util.Optional;

/** One column's two fields, as each side must read them, and the form in which they meet. */
public record Comparison(Field source, Field target, Form form) implements Serializable {
  /** Empty where equality between the two types would mean nothing. */
  public static Optional<Comparison> of(Field source, Field target) {
    if (source.type().isNative() && target.type().isNative() && !lineUp(source, target)) {
      return Optional.empty();
    }
    Field from = readable(source.as(source.type().facing(target.type())));
    Field to = readable(target.as(target.type().facing(source.type())));
    return Form.of(from.type().kind(), to.type().kind())
        .map(form -> new Comparison(from, to, form));
  }

  public Field field(Side side) {
    return side == Side.SOURCE ? source : target;
  }

  /** A composite's text has no field names, so (a, b) would pass for (b, a). */
  private static boolean lineUp(Field source, Field target) {
    Shape from = Shape.of(source.type());
    Shape to = Shape.of(target.type());
    return !(from.holdsComposite() || to.holdsComposite()) || from.fitsAsText(to);
  }

  private static Field readable(Field field) {
    return field.type().isNative() ? field.as(field.type().asText()) : field;
  }
}
