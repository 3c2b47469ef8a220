package dev.waybill.connectors.load;

import dev.waybill.connectors.Step;
import java.io.Serializable;

/** A step in the ledger that has yet to run, and the size of its table. */
public record PendingStep(long id, Step step, long bytes) implements Serializable {}
