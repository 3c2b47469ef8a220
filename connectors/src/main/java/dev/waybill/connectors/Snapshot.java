package dev.waybill.connectors;

import java.util.List;

/** One state of a database's chosen tables, which any number of connections can read. */
public interface Snapshot extends AutoCloseable {
  String id();

  /** The chosen relations. */
  List<Relation> relations();

  List<Table> describe(List<TableName> tables);

  /** Ranges of about this size that hold each of the table's rows once, partitions included. */
  List<Range> split(TableName table, long bytes);

  /** Locks whatever a query reads. Fails if any of it was rewritten since the snapshot. */
  void lockTablesOf(Range query);

  /** What the user should know about how the tables were split. */
  List<String> notes();

  @Override
  void close();
}
