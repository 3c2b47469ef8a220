package dev.waybill.connectors.log;

import java.io.Serializable;
import java.time.Instant;

/** Which run this is. The addresses hold no password. */
public record Run(
    String id, String verb, String source, String target, String snapshot, Instant started)
    implements Serializable {
  /** The verb of a repair that only shows its changes. */
  public static final String PREVIEW = "repair preview";
}
