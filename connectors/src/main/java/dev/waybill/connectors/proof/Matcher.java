package dev.waybill.connectors.proof;

import dev.waybill.connectors.digest.CanonicalRows;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.proof.Entry.Origin;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs up sorted rows, a key at a time. Equal rows cancel; what is left on both sides pairs as
 * changed, and the rest is missing or extra.
 */
public final class Matcher {
  // More rows than this under one key are not paired, so that a poor key cannot fill the heap.
  private static final int MOST_UNPAIRED_BYTES = 16 << 20;

  /** Hears of each difference. {@code key} is the hash of the row's key. */
  public interface Listener {
    /** The columns at these positions differ. */
    void changed(long key, Row source, Row target, List<Integer> columns);

    void missing(long key, Row source);

    void extra(long key, Row target);

    /** An extra row whose key the source has. */
    void duplicated(long key, Row target);

    /** The rows of a key that differs, and that more than one row on a side has, were all told. */
    default void repeated(long key) {}
  }

  private final Listener listener;
  private final CanonicalRows source;
  private final CanonicalRows target;
  private final TablePair pair;
  private final RowBuffer canonical = new RowBuffer(1024);
  private final Deque<byte[]> unpaired = new ArrayDeque<>();
  private long unpairedBytes;
  private long sourceRows;
  private long targetRows;
  private boolean differs;

  Matcher(Survey survey, Listener listener) {
    this.listener = listener;
    this.source = survey.canonical(Side.SOURCE);
    this.target = survey.canonical(Side.TARGET);
    this.pair = survey.pair();
  }

  void match(Iterator<byte[]> entries) {
    byte[] entry = entries.hasNext() ? entries.next() : null;
    while (entry != null) {
      long key = Entry.keyHash(entry);
      sourceRows = 0;
      targetRows = 0;
      differs = false;
      while (entry != null && Entry.keyHash(entry) == key) {
        entry = matchEqualRows(entry, entries);
      }
      while (!unpaired.isEmpty()) {
        report(take());
      }
      if (differs && !pair.key().isEmpty() && Math.max(sourceRows, targetRows) > 1) {
        listener.repeated(key);
      }
    }
  }

  /** Consumes the run of rows equal to {@code first}, and returns the entry after it. */
  private byte @Nullable [] matchEqualRows(byte[] first, Iterator<byte[]> entries) {
    long waiting = 0;
    byte[] entry = first;
    while (entry != null
        && Entry.keyHash(entry) == Entry.keyHash(first)
        && Entry.rowHash(entry) == Entry.rowHash(first)) {
      if (Entry.origin(entry) == Origin.SOURCE) {
        sourceRows++;
        waiting++;
      } else {
        targetRows++;
        if (waiting > 0) {
          waiting--;
        } else if (Entry.origin(entry) == Origin.TARGET) {
          offer(entry);
        } else {
          targetRows--;
        }
      }
      entry = entries.hasNext() ? entries.next() : null;
    }
    for (; waiting > 0; waiting--) {
      offer(first);
    }
    return entry;
  }

  private void offer(byte[] entry) {
    differs = true;
    if (!unpaired.isEmpty() && Entry.origin(unpaired.element()) != Entry.origin(entry)) {
      byte[] other = take();
      boolean fromSource = Entry.origin(entry) == Origin.SOURCE;
      pairUp(fromSource ? entry : other, fromSource ? other : entry);
      return;
    }
    if (unpairedBytes > MOST_UNPAIRED_BYTES) {
      report(take());
    }
    unpaired.add(entry);
    unpairedBytes += entry.length;
  }

  private byte[] take() {
    unpairedBytes -= unpaired.element().length;
    return unpaired.remove();
  }

  private void report(byte[] entry) {
    long key = Entry.keyHash(entry);
    if (Entry.origin(entry) == Origin.SOURCE) {
      listener.missing(key, Entry.row(entry));
    } else if (sourceRows > 0) {
      listener.duplicated(key, Entry.row(entry));
    } else {
      listener.extra(key, Entry.row(entry));
    }
  }

  private void pairUp(byte[] sourceEntry, byte[] targetEntry) {
    long key = Entry.keyHash(sourceEntry);
    Row from = Entry.row(sourceEntry);
    Row to = Entry.row(targetEntry);
    canonical.truncate(0);
    source.encode(from, canonical);
    target.encode(to, canonical);
    Row left = Row.of(canonical.array());
    Row right = new Row().moveTo(canonical.array(), left.end());
    List<Integer> columns = new ArrayList<>();
    for (int cell = 0; cell < left.cells(); cell++) {
      if (!left.sameCell(cell, right)) {
        columns.add(cell);
      }
    }
    if (Collections.disjoint(columns, pair.key())) {
      listener.changed(key, from, to, columns);
    } else {
      // Two keys with one hash.
      listener.missing(key, from);
      listener.extra(key, to);
    }
  }
}
