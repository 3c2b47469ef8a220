package dev.waybill.connectors.oracle;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.jdbc.Codec;
import dev.waybill.connectors.jdbc.Fetch;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads rows that have a LONG. It stays on the socket until it is read, and is lost if a later
 * column or a LOB is fetched first. So the plain columns come first, then it, then any LOBs.
 */
final class LongFetch {
  private enum Turn {
    PLAIN,
    LONG,
    LOB
  }

  private LongFetch() {}

  static Fetch of(List<Field> fields, List<Codec> codecs) {
    if (fields.stream().noneMatch(field -> turn(field) == Turn.LONG)) {
      return Fetch.inOrder(fields, codecs);
    }
    List<Integer> order =
        IntStream.range(0, fields.size())
            .boxed()
            .sorted(Comparator.comparing(cell -> turn(fields.get(cell))))
            .toList();
    int[] fetchedAt = IntStream.range(0, fields.size()).map(order::indexOf).toArray();
    Fetch ordered =
        Fetch.inOrder(
            order.stream().map(fields::get).toList(), order.stream().map(codecs::get).toList());
    RowBuffer fetched = new RowBuffer(1024);
    Row row = new Row();
    return new Fetch(
        ordered.columns(),
        (result, out) -> {
          fetched.truncate(0);
          ordered.packer().pack(result, fetched);
          row.moveTo(fetched.array(), 0);
          out.beginRow(fetchedAt.length);
          for (int cell : fetchedAt) {
            row.copyCell(cell, out);
          }
        });
  }

  private static Turn turn(Field field) {
    if (OracleTypes.base(field.type()).startsWith("long")) {
      return Turn.LONG;
    }
    return OracleTypes.isLob(field.type()) ? Turn.LOB : Turn.PLAIN;
  }
}
