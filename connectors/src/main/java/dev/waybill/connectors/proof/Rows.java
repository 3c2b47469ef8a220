package dev.waybill.connectors.proof;

import dev.waybill.connectors.Range;
import dev.waybill.connectors.TableName;
import java.io.Serializable;
import java.util.List;

/** Where one side's rows are. A table is split when it is compared, as a copy may come first. */
public sealed interface Rows extends Serializable {
  /** A table of the target. */
  record OfTable(TableName table) implements Rows {}

  /** Ranges that were cut beforehand, or a query. */
  record InRanges(List<Range> ranges) implements Rows {}
}
