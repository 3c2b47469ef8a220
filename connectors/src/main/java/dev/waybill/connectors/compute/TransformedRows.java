package dev.waybill.connectors.compute;

import dev.waybill.api.RowTransformer;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowStream;
import java.util.Optional;

/** Rows through a {@link RowTransformer}, one at a time. */
final class TransformedRows extends TransformedStream {
  private final RowStream rows;
  private final EditedRow current;
  private final Work work;

  TransformedRows(RowTransformer transformer, Layout layout, RowStream rows) {
    super(transformer, layout);
    this.rows = rows;
    EditedRow row = new EditedRow(layout, new Row());
    current = row;
    work = out -> transformer.transform(row, out);
  }

  @Override
  boolean advance() {
    Row row = rows.next();
    if (row == null) {
      return false;
    }
    current.moveTo(row);
    run(work, row);
    return true;
  }

  @Override
  public long line() {
    return rows.line();
  }

  /** The source can advise only on a row of its own: the one that this came from. */
  @Override
  public Optional<String> advice(Row refused) {
    return rows.advice(current.packed());
  }
}
