package dev.waybill.connectors.load;

import java.io.Serializable;

/** What landing a chunk wrote. All zero where an earlier attempt had landed it. */
public record Receipt(Chunk chunk, long rows, long rejected, long bytes) implements Serializable {}
