package dev.waybill.connectors.load;

import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.RowStream;
import dev.waybill.connectors.values.Adjuster;
import dev.waybill.connectors.values.BadValue;
import dev.waybill.connectors.values.Changes;
import dev.waybill.connectors.values.RowConverter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A chunk in flight. One that is too large for memory, or that met trouble on the way, has no rows
 * and travels as its description: the sink then streams it from the source.
 */
public final class ChunkRows implements Serializable {
  private static final long serialVersionUID = 1L;

  // A mapping may make any number of rows from one. Past this, they are streamed.
  private static final int MOST_GROWTH = 3;
  private static final int SLACK_BYTES = 1 << 20;

  private final Chunk chunk;
  private final byte @Nullable [] rows;
  private final int size;
  private final Changes changes;

  private ChunkRows(Chunk chunk, byte @Nullable [] rows, int size, Changes changes) {
    this.changes = changes;
    this.chunk = chunk;
    this.rows = rows;
    this.size = size;
  }

  /** Takes over the buffer's array, which must not change afterwards. */
  public static ChunkRows of(Chunk chunk, RowBuffer rows) {
    return new ChunkRows(chunk, rows.array(), rows.size(), Changes.NONE);
  }

  public static ChunkRows described(Chunk chunk) {
    return new ChunkRows(chunk, null, 0, Changes.NONE);
  }

  public Chunk chunk() {
    return chunk;
  }

  public byte @Nullable [] rows() {
    return rows;
  }

  public int size() {
    return size;
  }

  /**
   * These rows, under the rules and encoded for the target's columns.
   *
   * @param room gives an empty buffer, if any row must change
   */
  public ChunkRows converted(Supplier<RowBuffer> room) {
    Adjuster adjuster = new Adjuster(chunk.load().read());
    RowConverter converter = RowConverter.of(chunk.load().read(), chunk.load().written());
    Optional<UnaryOperator<RowStream>> mapping =
        chunk.load().route().source().database().finish(adjuster.stored(), chunk.range());
    if (rows == null
        || (mapping.isEmpty() && adjuster.isIdle() && converter.passesThrough(rows, 0, size))) {
      return this;
    }
    try {
      RowBuffer out = room.get();
      RowStream mapped = mapping.orElse(UnaryOperator.identity()).apply(RowStream.of(rows, size));
      for (Row row = mapped.next(); row != null; row = mapped.next()) {
        converter.convert(adjuster.adjust(row), out);
        if (out.size() > MOST_GROWTH * (long) size + SLACK_BYTES) {
          return described(chunk);
        }
      }
      return new ChunkRows(chunk, out.array(), out.size(), adjuster.changes());
    } catch (BadValue e) {
      return described(chunk);
    }
  }

  /** What the rules have changed in these rows. */
  public Changes changes() {
    return changes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ChunkRows that
        && chunk.equals(that.chunk)
        && size == that.size
        && Arrays.equals(rows, that.rows);
  }

  @Override
  public int hashCode() {
    return chunk.hashCode();
  }
}
