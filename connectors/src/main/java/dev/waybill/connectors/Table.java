package dev.waybill.connectors;

import java.util.List;

/**
 * A table's columns.
 *
 * @param key the primary key's columns, else a unique index's, else none
 */
public record Table(TableName name, List<Column> columns, List<String> key) {}
