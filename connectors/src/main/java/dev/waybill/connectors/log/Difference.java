package dev.waybill.connectors.log;

import dev.waybill.connectors.Excerpt;
import dev.waybill.connectors.RowKey;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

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
      implements Serializable {
    /** Long values cut to the part where they first differ. */
    public Change abridged(int length) {
      if (source == null
          || target == null
          || Math.max(source.length(), target.length()) <= length) {
        return new Change(column, Excerpt.of(source, 0, length), Excerpt.of(target, 0, length));
      }
      int same = 0;
      while (same < Math.min(source.length(), target.length())
          && source.charAt(same) == target.charAt(same)) {
        same++;
      }
      int from = same < length * 3 / 4 ? 0 : same - length / 4;
      return new Change(column, Excerpt.of(source, from, length), Excerpt.of(target, from, length));
    }
  }

  public Difference abridged(int length) {
    return new Difference(
        table,
        sort,
        key.abridged(length),
        changes.stream().map(change -> change.abridged(length)).toList());
  }
}
