package dev.waybill.connectors.design;

import dev.waybill.connectors.TableName;
import java.io.Serializable;

/**
 * A sequence that belongs to no column. The bounds are those of 64 bits, where it has wider ones.
 */
public record Sequence(TableName name, long next, long step, long least, long most, boolean cycles)
    implements Serializable {

  public Sequence named(TableName other) {
    return new Sequence(other, next, step, least, most, cycles);
  }

  /** This or the other, whichever has gone further this way. */
  public Sequence further(Sequence other) {
    return (step > 0 ? other.next > next : other.next < next) ? other : this;
  }
}
