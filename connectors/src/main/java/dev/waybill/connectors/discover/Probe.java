package dev.waybill.connectors.discover;

import dev.waybill.connectors.Column;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.options.ValueRule;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One source column, and the target column that its values are tried against.
 *
 * @param stored the source's column, before any rule
 * @param target the target's column, which exists or would be created
 * @param fallbacks wider types of the target's engine, the narrowest first
 * @param rules the job's rules that name this column
 */
public record Probe(
    Field stored, Column target, List<ValueType> fallbacks, List<ValueRule> rules, Origin origin)
    implements Serializable {
  /** Where the target's column comes from. */
  public enum Origin {
    EXISTING,
    /** A copy would create it, and allow NULL in it if a rule may give one. */
    CREATED,
    /** A copy would create it as part of a key, which stays NOT NULL. */
    CREATED_KEY
  }

  /** The target's own type, then the fallbacks. */
  List<ValueType> types() {
    return Stream.concat(Stream.of(target.field().type()), fallbacks.stream()).toList();
  }

  /** The column in one form that every one of the types can be filled from. */
  Field read() {
    ValueType type = types().stream().reduce(stored.type(), ValueType::facing);
    return stored.as(type.isNative() ? type.asText() : type);
  }
}
