package dev.waybill.connectors.compute;

import dev.waybill.api.DataRow;
import dev.waybill.api.GroupTransformer;
import dev.waybill.connectors.Failure;
import dev.waybill.connectors.digest.CanonicalRows;
import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.RowStream;
import dev.waybill.connectors.rows.SortedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows through a {@link GroupTransformer}. Each is sorted as its key's canonical row and then
 * itself, so that neither the groups nor their order depend on how the rows were read.
 */
final class TransformedGroups extends TransformedStream {
  static final int MOST_ROWS = 100_000;
  private static final int MOST_MEGABYTES = 32;
  private static final long MOST_SORT_BYTES = 64 << 20;

  private final GroupTransformer transformer;
  private final Layout layout;
  private final RowStream rows;
  private final int[] key;
  private final CanonicalRows canonical;
  private final RowBuffer keyCells = new RowBuffer(64);
  private final RowBuffer entry = new RowBuffer(1024);
  private final Row view = new Row();
  private final SortedRows sorter =
      new SortedRows(
          Math.min(Runtime.getRuntime().maxMemory() / 32, MOST_SORT_BYTES),
          Arrays::compareUnsigned,
          "the rows to group");
  private @Nullable Iterator<byte[]> sorted;
  private byte @Nullable [] ahead;

  TransformedGroups(GroupTransformer transformer, Layout layout, RowStream rows, int[] key) {
    super(transformer, layout);
    this.transformer = transformer;
    this.layout = layout;
    this.rows = rows;
    this.key = key;
    List<Comparison> columns =
        IntStream.of(key)
            .mapToObj(layout.inputs()::get)
            .map(column -> Comparison.of(column, column).orElseThrow())
            .toList();
    canonical = CanonicalRows.of(columns, List.of(), Side.SOURCE, 0);
  }

  @Override
  boolean advance() {
    boolean more = false;
    try {
      byte[] first = ahead == null ? nextSorted() : ahead;
      if (first != null) {
        int keyBytes = view.moveTo(first, 0).end();
        List<DataRow> group = group(first, keyBytes);
        run(out -> transformer.transform(group, out), view.moveTo(first, keyBytes));
        more = true;
      }
      return more;
    } finally {
      if (!more) {
        sorter.close();
      }
    }
  }

  private List<DataRow> group(byte[] first, int keyBytes) {
    List<DataRow> group = new ArrayList<>();
    long bytes = 0;
    byte[] next = first;
    while (next != null
        && Arrays.equals(first, 0, keyBytes, next, 0, Math.min(keyBytes, next.length))) {
      group.add(new EditedRow(layout, new Row().moveTo(next, keyBytes)));
      bytes += next.length - keyBytes;
      if (group.size() > MOST_ROWS || bytes > MOST_MEGABYTES << 20) {
        throw new Failure(
            String.format(
                Locale.ROOT,
                "The group of %s is too large: %s can be given at most %,d rows or %d MB at once. Add a column to groupBy, or group in a query.",
                name(view.moveTo(first, keyBytes)),
                transformer.getClass().getName(),
                MOST_ROWS,
                MOST_MEGABYTES));
      }
      next = nextSorted();
    }
    ahead = next;
    return group;
  }

  private byte @Nullable [] nextSorted() {
    if (sorted == null) {
      sorted = sorter.sort(this::nextEntry);
    }
    return sorted.hasNext() ? sorted.next() : null;
  }

  private byte @Nullable [] nextEntry() {
    Row row = rows.next();
    if (row == null) {
      return null;
    }
    keyCells.truncate(0);
    keyCells.beginRow(key.length);
    for (int cell : key) {
      row.copyCell(cell, keyCells);
    }
    entry.truncate(0);
    canonical.encode(view.moveTo(keyCells.array(), 0), entry);
    entry.addRaw(row.bytes(), row.start(), row.end() - row.start());
    return entry.toByteArray();
  }
}
