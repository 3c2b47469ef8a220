package dev.waybill.connectors.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.util.function.Consumer;

/** A row of one cell, for tests. */
record Cell(Row row, Kind kind) {
  static Cell of(Kind kind, Consumer<RowBuffer> writer) {
    RowBuffer out = new RowBuffer(0);
    out.beginRow(1);
    writer.accept(out);
    Row row = Row.of(out.toByteArray());
    assertThat(row.end()).as("the bytes written").isEqualTo(out.size());
    return new Cell(row, kind);
  }

  /** A misfit if the text is no value of the kind. */
  static Cell parsed(Kind kind, String text) {
    return of(kind, out -> Cells.addParsed(text, kind, out));
  }

  /** Its text, or NULL, or a misfit's name. */
  String text() {
    if (row.hasValue(0)) {
      return ValueText.of(row, 0, kind);
    }
    return row.isNull(0) ? "NULL" : row.misfit(0).name();
  }
}
