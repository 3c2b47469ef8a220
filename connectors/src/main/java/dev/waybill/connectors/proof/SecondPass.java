package dev.waybill.connectors.proof;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.RowReader;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.digest.CanonicalRows;
import dev.waybill.connectors.digest.Digest;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.proof.Entry.Origin;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowStream;
import dev.waybill.connectors.rows.SortedRows;
import dev.waybill.connectors.values.Adjuster;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads both sides' rows in some buckets and sorts them by the hash of their key, so that rows with
 * one key meet whatever each engine's collation.
 */
public final class SecondPass {
  private final Survey survey;
  private final List<Integer> buckets;
  private final BitSet wanted = new BitSet();
  private final List<Field> targetFields;
  private long sourceRows;
  private long targetRows;

  /** The target's rows reach the listener with {@code extraTargetFields} after their columns. */
  public SecondPass(Survey survey, List<Integer> buckets, List<Field> extraTargetFields) {
    this.survey = survey;
    this.buckets = buckets;
    this.targetFields =
        Stream.concat(survey.pair().fields(Side.TARGET).stream(), extraTargetFields.stream())
            .toList();
    buckets.forEach(wanted::set);
  }

  /**
   * Tells the listener of each difference, having checked that it saw the rows that were summed.
   */
  public void match(Sums sums, Matcher.Listener listener) {
    match(
        listener,
        () -> {
          if (sourceRows != Sums.rows(sums.source(), buckets)
              || targetRows != Sums.rows(sums.target(), buckets)) {
            throw new Failure(
                survey.pair().name()
                    + " gave other rows when it was read again under the same snapshot, so it cannot be compared. Is it a view or query with a volatile function?");
          }
        });
  }

  void match(Matcher.Listener listener, Runnable afterReading) {
    long share = Runtime.getRuntime().maxMemory() / 4 / survey.source().endpoint().connections();
    // The listener hears nothing until all is read, so reading can start again.
    try (SortedRows sorter =
        new SortedRows(Math.min(share, 128 << 20), Entry::compare, "the differing rows")) {
      Iterator<byte[]> entries = Failure.retrying(() -> read(sorter));
      afterReading.run();
      new Matcher(survey, listener).match(entries);
    }
  }

  private Iterator<byte[]> read(SortedRows sorter) {
    sourceRows = 0;
    targetRows = 0;
    try (RowReader source = survey.source().open();
        RowReader target = survey.target().open()) {
      Deque<Supplier<Feed>> feeds = new ArrayDeque<>();
      feeds.add(this::rejects);
      survey
          .source()
          .ranges()
          .forEach(range -> feeds.add(() -> feed(source, Origin.SOURCE, range)));
      // One connection at a time: a lane never holds one while it waits for another.
      feeds.add(() -> closing(source));
      survey
          .target()
          .ranges()
          .forEach(range -> feeds.add(() -> feed(target, Origin.TARGET, range)));
      return sorter.sort(new Chain(feeds)::next);
    } catch (Failure failure) {
      throw failure.during("read " + survey.pair().name());
    }
  }

  private interface Feed {
    byte @Nullable [] next();
  }

  private static final class Chain {
    private final Deque<Supplier<Feed>> waiting;
    private Feed current = () -> null;

    Chain(Deque<Supplier<Feed>> waiting) {
      this.waiting = waiting;
    }

    byte @Nullable [] next() {
      byte[] entry = current.next();
      while (entry == null && !waiting.isEmpty()) {
        current = waiting.remove().get();
        entry = current.next();
      }
      if (entry == null) {
        current = () -> null;
      }
      return entry;
    }
  }

  private static Feed closing(RowReader reader) {
    reader.close();
    return () -> null;
  }

  private Feed rejects() {
    Deque<byte[]> rows = new ArrayDeque<>();
    TableName table = survey.pair().rejectsOf();
    if (table != null) {
      CanonicalRows canonical = survey.canonical(Side.SOURCE);
      survey
          .target()
          .endpoint()
          .database()
          .target()
          .rejects(
              table,
              row ->
                  Optional.ofNullable(entry(canonical, Origin.REJECTS, row)).ifPresent(rows::add));
    }
    return rows::poll;
  }

  private Feed feed(RowReader reader, Origin origin, Range range) {
    Side side = origin.layout();
    List<Field> fields = side == Side.TARGET ? targetFields : survey.pair().fields(side);
    RowStream rows =
        survey.method() == Survey.Method.SERVER
            ? reader.streamBuckets(survey.hashing(side, fields), range, buckets)
            : new Adjuster(fields).stream(reader, range);
    CanonicalRows canonical = survey.canonical(side);
    return () -> {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        byte[] entry = entry(canonical, origin, row);
        if (entry != null) {
          return entry;
        }
      }
      return null;
    };
  }

  private byte @Nullable [] entry(CanonicalRows canonical, Origin origin, Row row) {
    long keyHash = canonical.keyHash(row);
    if (survey.method() == Survey.Method.CANONICAL
        && !wanted.get(Digest.bucketOf(keyHash, survey.buckets()))) {
      return null;
    }
    if (origin == Origin.SOURCE) {
      sourceRows++;
    } else {
      targetRows++;
    }
    return Entry.of(keyHash, canonical.rowHash(row), origin, row);
  }
}
