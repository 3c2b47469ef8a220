package dev.waybill.connectors.rows;

import dev.waybill.options.ValueRule;
import java.io.Serializable;
import java.util.Optional;

/**
 * Some values that a type cannot hold, though its kind can. They are looked for before a row is
 * sent, so a type must declare every gap that its server would paper over.
 */
public interface Gap extends Serializable {
  /** Whether a cell of this kind can fall into it at all. */
  boolean concerns(Kind kind);

  /** Whether this cell, which is neither NULL nor a misfit, falls into it. */
  boolean swallows(Row row, int cell, Kind kind);

  /** What is wrong with such a value, to follow "it", as in "is out of range". */
  String reason();

  /** The rule that would let such a value through, changed. */
  default Optional<ValueRule.Sort> remedy() {
    return Optional.empty();
  }
}
