package dev.waybill.connectors.log;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import dev.waybill.connectors.RowKey;
import java.io.Serializable;
/** One row that is not the same on both sides. Only a changed row has {@code changes}. */
public record Difference(String table, Sort sort, RowKey key, List<Change> changes)
    implements Serializable {
  /** How a row differs. */
  public enum Sort {
    CHANGED,
    /** Only the source has it. */
    MISSING,
    /** Only the target has it. */
    EXTRA,
    /** The target has its key more often than the source does. */
    DUPLICATED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One column's two values, as text. */
  public record Change(String column, @Nullable String source, @Nullable String target)
      implements Serializable {}
}
