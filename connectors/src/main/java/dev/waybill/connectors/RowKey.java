package dev.waybill.connectors;

import dev.waybill.connectors.values.ValueText;
import java.util.stream.IntStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import dev.waybill.connectors.rows.Row;
import java.io.Serializable;
import static java.util.stream.Collectors.joining;
/** The values that name a row, as text, by column. */
public record RowKey(Map<String, @Nullable String> values) implements Serializable {
  private static final int LONGEST_SHOWN = 60;
  private static final int MOST_SHOWN = 8;

  /** An empty key means the whole row. */
  public static RowKey of(Row row, List<Field> fields, List<Integer> key) {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (int cell : key.isEmpty() ? IntStream.range(0, fields.size()).boxed().toList() : key) {
      values.put(fields.get(cell).name(), ValueText.of(row, cell, fields.get(cell).type()));
    }
    return new RowKey(values);
  }

  /** A value cut to a length that fits a message. */
  public static String shorten(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    return value.codePointCount(0, Math.min(value.length(), 2 * LONGEST_SHOWN + 2)) > LONGEST_SHOWN
        ? value.substring(0, value.offsetByCodePoints(0, LONGEST_SHOWN)) + "…"
        : value;
  }

  @Override
  public String toString() {
    return values.entrySet().stream()
        .limit(MOST_SHOWN)
        .map(entry -> entry.getKey() + "=" + shorten(entry.getValue()))
        .collect(joining(", ", "", values.size() > MOST_SHOWN ? ", …" : ""));
  }
}
