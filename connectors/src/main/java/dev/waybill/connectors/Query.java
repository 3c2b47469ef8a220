package dev.waybill.connectors;

import java.io.Serializable;
import java.util.List;

/** A query as something to read: all its rows as one range, and its columns. */
public record Query(Range range, List<Field> fields) implements Serializable {}
