package dev.waybill.connectors.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Texts;
import java.util.List;
import java.util.stream.IntStream;

/** Encodes and hashes one side's rows so that equal rows come out alike. For one thread. */
public final class CanonicalRows {
  /** Rows above this size are hashed where they lie. */
  private static final int LARGE_ROW_BYTES = 8192;

  private final Kind[] kinds;

  /** Only a text column takes a misfit, which then equals its text. */
  private final boolean[] meetsText;

  private final Encoding[] encodings;
  private final int[] allCells;
  private final int[] keyCells;
  private final Hasher64 hasher;
  private final HashStream64 stream;
  private final RowBuffer scratch = new RowBuffer(1024);

  private CanonicalRows(List<Comparison> columns, List<Integer> key, Side side, long seed) {
    kinds = new Kind[columns.size()];
    meetsText = new boolean[columns.size()];
    encodings = new Encoding[columns.size()];
    for (int cell = 0; cell < kinds.length; cell++) {
      kinds[cell] = columns.get(cell).field(side).type().kind();
      meetsText[cell] = columns.get(cell).target().type().kind().isText();
      encodings[cell] = Encoding.of(columns.get(cell).form(), kinds[cell]);
    }
    allCells = IntStream.range(0, kinds.length).toArray();
    keyCells = key.isEmpty() ? allCells : key.stream().mapToInt(Integer::intValue).toArray();
    hasher = Hashing.komihash5_0(seed);
    stream = hasher.hashStream();
  }

  /**
   * Rows must have one cell for each of the columns, in order.
   *
   * @param key the key's positions among the columns; empty makes the whole row the key
   */
  public static CanonicalRows of(
      List<Comparison> columns, List<Integer> key, Side side, long seed) {
    return new CanonicalRows(columns, key, side, seed);
  }

  public long rowHash(Row row) {
    return hash(row, allCells);
  }

  public long keyHash(Row row) {
    return hash(row, keyCells);
  }

  /** Appends the canonical row, which is itself in the row format. */
  public void encode(Row row, RowBuffer out) {
    requireAllCells(row);
    encode(row, allCells, out);
  }

  private void encode(Row row, int[] cells, RowBuffer out) {
    out.beginRow(cells.length);
    for (int cell : cells) {
      appendCell(row, cell, out);
    }
  }

  private void appendCell(Row row, int cell, RowBuffer out) {
    if (row.hasValue(cell)) {
      encodings[cell].append(row, cell, kinds[cell], out);
    } else if (row.isMisfit(cell) && meetsText[cell] && row.misfit(cell).isText()) {
      out.addCell(row.misfitText(cell).getBytes(UTF_8));
    } else {
      row.copyCell(cell, out);
    }
  }

  /** A row's view would answer for a missing cell with an earlier row's. */
  private void requireAllCells(Row row) {
    if (row.cells() < kinds.length) {
      throw new IllegalArgumentException(row.cells() + " cells for " + kinds.length + " columns");
    }
  }

  private long hash(Row row, int[] cells) {
    requireAllCells(row);
    if (row.end() - row.start() > LARGE_ROW_BYTES) {
      return hashInPlace(row, cells);
    }
    scratch.truncate(0);
    encode(row, cells, scratch);
    return hasher.hashBytesToLong(scratch.array(), 0, scratch.size());
  }

  /** Streams the bytes that {@link #encode} would write. The stream is little-endian. */
  private long hashInPlace(Row row, int[] cells) {
    stream.reset().putShort(Short.reverseBytes((short) cells.length));
    for (int cell : cells) {
      if (encodings[cell] == Encoding.SLICE && row.hasValue(cell)) {
        int start = Texts.start(row, cell, kinds[cell]);
        int length = Texts.end(row, cell, kinds[cell]) - start;
        stream.putInt(Integer.reverseBytes(length)).putBytes(row.bytes(), start, length);
      } else {
        scratch.truncate(0);
        appendCell(row, cell, scratch);
        stream.putBytes(scratch.array(), 0, scratch.size());
      }
    }
    return stream.getAsLong();
  }
}
