package dev.waybill.pipeline.plan;

import dev.waybill.connectors.log.TableResult;
import dev.waybill.connectors.proof.TablePair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or dataset to compare, with the rules applied.
 *
 * @param result all that is known before any row is read
 * @param pair absent where the target lacks the table, or no column can be compared
 */
record Subject(TableResult result, @Nullable TablePair pair) {
  Subject withFaults(List<String> more) {
    return new Subject(result.withFaults(more), pair);
  }
}
