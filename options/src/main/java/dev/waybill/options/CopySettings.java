package dev.waybill.options;

import java.io.Serializable;
import java.util.List;

/**
 * The choices that only a copy has.
 *
 * @param maxRejects how many bad rows may go to the log table before the run stops
 */
public record CopySettings(
    IfExists ifExists, boolean verify, long maxRejects, List<TypeOverride> types)
    implements Serializable {
  public CopySettings {
    if (maxRejects < 0) {
      throw new Refusal("--max-rejects must be 0 or more.");
    }
  }
}
