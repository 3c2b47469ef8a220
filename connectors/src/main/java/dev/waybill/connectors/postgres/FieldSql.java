package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.Shape;
import dev.waybill.connectors.rows.ValueType;

/** The SQL that takes a value out of its type into a cell, and back from a cell's text. */
public final class FieldSql {
  /** Every type that {@link #select} can yield. The driver must fetch them all in binary. */
  public static final String BINARY_OIDS =
      "16,17,19,20,21,23,25,114,700,701,1042,1043,1082,1083,1114,1184,1186,1700,2950,3802";

  private FieldSql() {}

  /** An expression whose binary form is the field's cell. */
  public static String select(Field field) {
    return switch (field.type().kind()) {
      case NATIVE -> field.type().encoder() + "(" + field.sql() + ")";
      case NATIVE_TEXT -> text(field);
      case TEXT -> Shape.of(field.type()).isBuiltIn() ? field.sql() : text(field);
      default -> field.sql();
    };
  }

  /**
   * An expression that an INSERT can assign to a column of the type. It leaves any limit to the
   * assignment, which fails where a cast would cut the value short.
   */
  public static String fromText(String column, ValueType type) {
    Shape shape = Shape.of(type);
    if (type.shape().equals("regclass")) {
      // The cast from text knows only names; the input function also reads "-" and numbers.
      return "regclassin(textout(" + column + "))";
    }
    return "(" + column + ")::" + (shape.isBuiltIn() ? shape.unlimited() : type.name());
  }

  /** An expression of type text that holds all of the field's value. */
  static String text(Field field) {
    String value = "(" + field.sql() + ")";
    // xml's output function drops the declaration, which its cast keeps. For other types it is the
    // cast that differs or can be redefined, and concat calls the output function. IS NULL would
    // be true for a composite of NULLs.
    return switch (Shape.of(field.type()).unlimited()) {
      case "text", "character varying", "xml" -> value + "::text";
      case "xml[]" -> value + "::text[]::text";
      default -> "case when num_nulls" + value + " = 0 then concat" + value + " end";
    };
  }
}
