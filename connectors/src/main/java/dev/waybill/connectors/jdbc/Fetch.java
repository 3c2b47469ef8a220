package dev.waybill.connectors.jdbc;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.RowBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How rows are taken from a result.
 *
 * @param columns the select list
 */
public record Fetch(String columns, Packer packer) {
  /** Adds a result's current row to a buffer. */
  public interface Packer {
    void pack(ResultSet result, RowBuffer out) throws SQLException;
  }

  public static Fetch inOrder(List<Field> fields, List<Codec> codecs) {
    Codec.Reader[] readers = codecs.stream().map(Codec::reader).toArray(Codec.Reader[]::new);
    String columns =
        IntStream.range(0, readers.length)
            .mapToObj(i -> codecs.get(i).select().apply(fields.get(i).sql()))
            .collect(joining(", "));
    return new Fetch(
        fields.isEmpty() ? "1" : columns,
        (result, out) -> {
          out.beginRow(readers.length);
          for (int cell = 0; cell < readers.length; cell++) {
            readers[cell].read(result, cell + 1, out);
          }
        });
  }
}
