package dev.waybill.connectors.log;

import java.time.Instant;
import java.io.Serializable;
/** Which run this is. The addresses hold no password. */
public record Run(
    String id, String verb, String source, String target, String snapshot, Instant started)
    implements Serializable {}
