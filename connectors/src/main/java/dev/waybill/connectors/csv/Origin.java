package dev.waybill.connectors.csv;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Gaps;
import java.util.Locale;

/** Where in a record a column's values are, and how they are spelled. A field's SQL holds this. */
record Origin(int field, Spelling spelling) {
  static final ValueType TEXT = type(Kind.TEXT);

  static Origin of(Field field) {
    String[] parts = field.sql().split(" ", -1);
    return new Origin(Integer.parseInt(parts[0]) - 1, Spelling.valueOf(parts[1]));
  }

  Column column(String name, ValueType type) {
    return new Column(new Field(name, (field + 1) + " " + spelling, type), false, false, false);
  }

  /** A kind with no limits but its own, named alike however it was chosen. */
  static ValueType type(Kind kind) {
    String name =
        switch (kind) {
          case INT16 -> "smallint";
          case INT32 -> "integer";
          case INT64 -> "bigint";
          case FLOAT32 -> "real";
          case FLOAT64 -> "double precision";
          case DECIMAL -> "numeric";
          case PADDED_TEXT -> "padded text";
          case INSTANT -> "timestamp with time zone";
          default -> kind.name().toLowerCase(Locale.ROOT);
        };
    return ValueType.of(kind, name);
  }

  /** The type that takes whatever text of this kind a file may hold, for the target to judge. */
  static ValueType loose(Kind kind) {
    boolean clock = (kind.isTime() && kind != Kind.DATE) || kind == Kind.INTERVAL;
    ValueType type =
        ValueType.of(kind, clock ? 9 : ValueType.UNLIMITED, type(kind).name())
            .with(ValueType.Trait.LOOSE);
    return kind == Kind.TIME
        ? type.without(new Gaps.Outside(Long.MIN_VALUE, Long.MAX_VALUE))
        : type;
  }
}
