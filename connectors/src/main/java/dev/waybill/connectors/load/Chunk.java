package dev.waybill.connectors.load;

import dev.waybill.connectors.Range;
import java.io.Serializable;
/** The rows of one range, which land in one transaction with their ledger entry. */
public record Chunk(TableLoad load, int number, Range range) implements Serializable {}
