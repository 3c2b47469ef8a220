package dev.waybill.transforms;

import dev.waybill.connectors.load.ChunkRows;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** Encodes each chunk's rows for the target's columns. Rows that need no change pass untouched. */
public final class MapColumns extends PTransform<PCollection<ChunkRows>, PCollection<ChunkRows>> {
  private static final long serialVersionUID = 1L;

  private MapColumns() {}

  public static MapColumns create() {
    return new MapColumns();
  }

  @Override
  public PCollection<ChunkRows> expand(PCollection<ChunkRows> chunks) {
    return chunks
        .apply(ParDo.of(new Each<ChunkRows, ChunkRows>(chunk -> List.of(convert(chunk)))))
        .setCoder(chunks.getCoder());
  }

  @SuppressWarnings("ReferenceEquality") // Rows that pass untouched are still in use.
  private static ChunkRows convert(ChunkRows read) {
    ChunkRows converted = read.converted(() -> Backlog.bufferFor(read.chunk()));
    if (converted != read) {
      Backlog.recycle(read);
    }
    return converted;
  }
}
