package dev.waybill.connectors.proof;

import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.check.Queries;
import java.io.Serializable;

/** Where one side's rows are. A table is split when it is compared, as a copy may come first. */
public sealed interface Rows extends Serializable {
  /** Everything, unsplit, for the server to aggregate or to describe expressions over. */
  Range whole(Queries queries);

  /** A table of the target. */
  record OfTable(TableName table) implements Rows {
    @Override
    public Range whole(Queries queries) {
      return queries.table(table);
    }
  }

  /** A query's result. */
  record OfQuery(Range range) implements Rows {
    @Override
    public Range whole(Queries queries) {
      return range;
    }
  }
}
