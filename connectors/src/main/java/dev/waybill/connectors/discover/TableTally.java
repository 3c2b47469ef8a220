package dev.waybill.connectors.discover;

import dev.waybill.connectors.values.Changes;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What a scan saw of some of a table's rows. */
public final class TableTally implements Serializable {
  private static final long serialVersionUID = 1L;

  final int table;
  final List<ColumnTally> columns;
  Changes changes = Changes.NONE;
  long rows;

  /** An empty tally for the table at this position of the plan. */
  TableTally(int table, TableScan scan) {
    this.table = table;
    this.columns = Stream.generate(ColumnTally::new).limit(scan.probes().size()).toList();
  }

  TableTally addAll(TableTally other) {
    for (int cell = 0; cell < columns.size(); cell++) {
      columns.get(cell).addAll(other.columns.get(cell));
    }
    changes = changes.plus(other.changes);
    rows += other.rows;
    return this;
  }
}
