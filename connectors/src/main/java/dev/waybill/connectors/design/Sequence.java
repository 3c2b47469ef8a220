package dev.waybill.connectors.design;

import dev.waybill.connectors.TableName;
import java.io.Serializable;

/**
 * A sequence that belongs to no column. The bounds are those of 64 bits, where it has wider ones.
 */
public record Sequence(TableName name, long next, long step, long least, long most, boolean cycles)
    implements Serializable {}
