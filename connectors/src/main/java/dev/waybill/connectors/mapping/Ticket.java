package dev.waybill.connectors.mapping;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.waybill.connectors.Range;
import dev.waybill.options.job.TableEntry;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a mapped range carries after its relation, where the ledger keeps it too.
 *
 * @param feed changes with the feed's definition, so that a changed job resumes no stale range. It
 *     is 16 digits, then a space and the name of its chunks if they have one.
 * @param loading whether the range is one of a load, which follows the parts and the order
 * @param part its name, or empty
 */
public record Ticket(String feed, boolean loading, String part) {
  static String idOf(FeedShape shape, Stores stores, String seal) {
    TableEntry entry = shape.feed().entry();
    TableEntry.Transformer transformer = entry.transformer();
    TableEntry.Chunks chunks = entry.chunks();
    List<Object> definition =
        Arrays.asList(
            stores.label(shape.feed().store()),
            shape.feed().name(),
            shape.whole().relation(),
            shape.clauses().alias(),
            shape.clauses().joins(),
            shape.clauses().where(),
            shape.feed().limit(),
            entry.parts(),
            seal,
            chunks == null ? null : chunks.where(),
            shape.outputs().stream()
                .map(output -> output.name().toLowerCase(Locale.ROOT) + "=" + output.origin())
                .filter(pair -> !isPlain(pair))
                .toList(),
            entry.columns().values().stream()
                .map(column -> column.sql() + "/" + column.expr())
                .toList(),
            shape.outputs().stream().anyMatch(output -> output.formula() != null)
                ? stores.job().lookups()
                : null,
            transformer == null
                ? null
                : List.of(transformer.className(), transformer.arguments(), transformer.groupBy()));
    return HexFormat.of().toHexDigits(Hashing.komihash5_0().hashCharsToLong(definition.toString()))
        + (chunks == null || chunks.task() == null ? "" : " " + chunks.task());
  }

  /** A column that is only an input is dropped once the target's table exists. */
  private static boolean isPlain(String pair) {
    int equals = pair.indexOf('=');
    return pair.substring(0, equals).equalsIgnoreCase(pair.substring(equals + 1));
  }

  /** Empty for a range that its store reads as it is. */
  public static Optional<Ticket> of(Range range) {
    String[] parts = range.relation().split(Range.NOTE, 3);
    return parts.length == 1
        ? Optional.empty()
        : Optional.of(new Ticket(parts[1], parts.length == 3, parts.length == 3 ? parts[2] : ""));
  }

  Range on(Range range) {
    return range.of(range.relation() + Range.NOTE + feed + (loading ? Range.NOTE + part : ""));
  }
}
