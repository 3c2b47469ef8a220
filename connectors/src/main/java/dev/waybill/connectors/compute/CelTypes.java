package dev.waybill.connectors.compute;

import dev.cel.common.types.CelType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import java.util.Optional;
import java.util.stream.Stream;

/** CEL's names for the types of values. Its own timestamp is an instant. */
final class CelTypes {
  static final CelType STRING = SimpleType.STRING;
  static final CelType INT = SimpleType.INT;
  static final CelType DOUBLE = SimpleType.DOUBLE;
  static final CelType BOOL = SimpleType.BOOL;
  static final CelType TIMESTAMP = SimpleType.TIMESTAMP;
  static final CelType DURATION = SimpleType.DURATION;
  static final CelType DECIMAL = OpaqueType.create("decimal");
  static final CelType DATE = OpaqueType.create("date");
  static final CelType DATETIME = OpaqueType.create("datetime");

  private CelTypes() {}

  static CelType of(JavaType type) {
    return switch (type) {
      case STRING -> STRING;
      case LONG -> INT;
      case DECIMAL -> DECIMAL;
      case DOUBLE -> DOUBLE;
      case BOOLEAN -> BOOL;
      case BYTES -> SimpleType.BYTES;
      case DATE -> DATE;
      case DATETIME -> DATETIME;
      case INSTANT -> TIMESTAMP;
    };
  }

  /** Empty for a type that no column has, such as a list. */
  static Optional<JavaType> inJava(CelType type) {
    return Stream.of(JavaType.values()).filter(each -> of(each).equals(type)).findFirst();
  }
}
