package dev.waybill.transforms;

import dev.waybill.connectors.load.Chunk;
import dev.waybill.connectors.load.ChunkRows;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** Reads each chunk's range through JdbcIO, under the run's snapshot, into one packed element. */
public final class ReadChunks extends PTransform<PCollection<Chunk>, PCollection<ChunkRows>> {
  private static final long serialVersionUID = 1L;

  private ReadChunks() {}

  public static ReadChunks create() {
    return new ReadChunks();
  }

  @Override
  @SuppressWarnings("deprecation") // Without withCoder, JdbcIO infers one by reflection, slowly.
  public PCollection<ChunkRows> expand(PCollection<Chunk> chunks) {
    return chunks.apply(
        JdbcIO.<Chunk, ChunkRows>readAll()
            .withDataSourceProviderFn(unused -> ChunkDataSource.create())
            .withQuery("chosen by each chunk")
            .withParameterSetter(
                (chunk, statement) -> statement.unwrap(ChunkQuery.class).choose(chunk))
            .withRowMapper(result -> result.unwrap(ChunkQuery.class).pack())
            .withOutputParallelization(false)
            .withCoder(SerializableCoder.of(ChunkRows.class)));
  }
}
