package dev.waybill.connectors.oracle;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Fetch;
import dev.waybill.connectors.jdbc.Insert;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Puts a statement's columns in the order that Oracle's protocol needs for large values. */
record ColumnOrder(List<Integer> cells) {
  private enum Turn {
    PLAIN,
    LONG,
    LOB
  }

  private static ColumnOrder of(List<Field> fields) {
    return new ColumnOrder(
        IntStream.range(0, fields.size())
            .boxed()
            .sorted(Comparator.comparing(cell -> turn(fields.get(cell).type())))
            .toList());
  }

  private static Turn turn(ValueType type) {
    return OracleTypes.isLong(type) ? Turn.LONG : OracleTypes.isLob(type) ? Turn.LOB : Turn.PLAIN;
  }

  /**
   * A LONG stays on the socket until it is read, and is lost if a later column or a LOB is fetched
   * first. So it follows the plain columns, and only LOBs follow it.
   */
  static Fetch fetch(List<Field> fields, List<Codec> codecs) {
    if (fields.stream().map(Field::type).noneMatch(OracleTypes::isLong)) {
      return Fetch.inOrder(fields, codecs);
    }
    ColumnOrder order = of(fields);
    ColumnOrder back =
        new ColumnOrder(IntStream.range(0, fields.size()).mapToObj(order.cells::indexOf).toList());
    Fetch ordered = Fetch.inOrder(order.arrange(fields), order.arrange(codecs));
    RowBuffer fetched = new RowBuffer(1024);
    Row row = new Row();
    return new Fetch(
        ordered.columns(),
        (result, out) -> {
          fetched.truncate(0);
          ordered.packer().pack(result, fetched);
          back.copy(row.moveTo(fetched.array(), 0), out);
        });
  }

  /** A long VARCHAR2 cannot be bound after a LOB or a LONG (ORA-24816). */
  static Insert insert(Insert insert) throws SQLException {
    ColumnOrder order = of(insert.fields());
    List<Field> fields = order.arrange(insert.fields());
    if (fields.equals(insert.fields())) {
      return insert;
    }
    RowBuffer rows = new RowBuffer(insert.rows().remaining());
    insert.forEach(row -> order.copy(row, rows));
    return new Insert(
        insert.table(),
        insert.quoted(),
        fields,
        order.arrange(insert.codecs()),
        ByteBuffer.wrap(rows.array(), 0, rows.size()));
  }

  private <T> List<T> arrange(List<T> byCell) {
    return cells.stream().map(byCell::get).toList();
  }

  private void copy(Row row, RowBuffer out) {
    out.beginRow(cells.size());
    for (int cell : cells) {
      row.copyCell(cell, out);
    }
  }
}
