package dev.waybill.connectors.load;

import dev.waybill.connectors.values.Changes;
import java.io.Serializable;

/** What landing a chunk wrote. All zero where an earlier attempt had landed it. */
public record Receipt(Chunk chunk, long rows, long rejected, long bytes, Changes changes)
    implements Serializable {
  static Receipt none(Chunk chunk) {
    return new Receipt(chunk, 0, 0, 0, Changes.NONE);
  }
}
