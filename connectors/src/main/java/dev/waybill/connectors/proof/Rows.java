package dev.waybill.connectors.proof;

import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.check.Queries;
import java.io.Serializable;

/** Where one side's rows are. A table is split when it is compared, as a copy may come first. */
public sealed interface Rows extends Serializable {
  /** Everything, unsplit, for the server to aggregate or to describe expressions over. */
  Range whole(Queries queries);

  /** A table of the target, or those of its rows for which a condition holds. */
  record OfTable(TableName table, String scope) implements Rows {
    @Override
    public Range whole(Queries queries) {
      return scope.isEmpty() ? queries.table(table) : queries.filtered(queries.table(table), scope);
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
