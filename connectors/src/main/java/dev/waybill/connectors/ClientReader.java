package dev.waybill.connectors;

import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.digest.Digest;
import dev.waybill.connectors.rows.RowStream;
import java.util.List;
import java.util.Optional;

/** The reader of an engine that cannot hash rows for a proof, so that all of them are read. */
public interface ClientReader extends RowReader {
  @Override
  default Optional<String> hashDialect() {
    return Optional.empty();
  }

  @Override
  default boolean hashesSoundly(List<Comparison> columns) {
    return false;
  }

  @Override
  default Digest digest(Hashing hashing, Range range) {
    throw new IllegalStateException("This engine has no hash dialect");
  }

  @Override
  default RowStream streamBuckets(Hashing hashing, Range range, List<Integer> buckets) {
    throw new IllegalStateException("This engine has no hash dialect");
  }
}
