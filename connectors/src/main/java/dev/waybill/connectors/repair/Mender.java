package dev.waybill.connectors.repair;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.RowKey;
import dev.waybill.connectors.RowReader;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.load.TableLoad;
import dev.waybill.connectors.log.Fixes;
import dev.waybill.connectors.proof.Matcher;
import dev.waybill.connectors.proof.SecondPass;
import dev.waybill.connectors.proof.Sums;
import dev.waybill.connectors.proof.Survey;
import dev.waybill.connectors.proof.TablePair;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Adjuster;
import dev.waybill.connectors.values.BadValue;
import dev.waybill.connectors.values.RowConverter;
import dev.waybill.options.Refusal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one table's differences into fixes, and counts them. */
public final class Mender implements Matcher.Listener {
  private static final int BATCH_BYTES = 4 << 20;

  private final RepairTransaction transaction;
  private final TableLoad load;
  private final int columns;
  private final int locatorCells;
  private final int[] writtenCells;
  private final RowConverter converter;
  private final RowBuffer projected = new RowBuffer(1024);
  private final RowBuffer removed = new RowBuffer(1024);
  private final RowBuffer displaced = new RowBuffer(1024);
  private final RowBuffer added = new RowBuffer(1024);
  private final Row view = new Row();
  private long inserted;
  private long updated;
  private long deleted;

  private Mender(
      RepairTransaction transaction, TableLoad load, TablePair pair, List<Field> locator) {
    this.transaction = transaction;
    this.load = load;
    this.columns = pair.columns().size();
    this.locatorCells = locator.size();
    List<String> compared = pair.fields(Side.SOURCE).stream().map(Field::name).toList();
    this.writtenCells =
        load.read().stream().mapToInt(field -> compared.indexOf(field.name())).toArray();
    this.converter =
        RowConverter.of(
            Stream.concat(load.read().stream(), locator.stream()).toList(),
            Stream.concat(load.written().stream(), locator.stream()).toList());
  }

  /** Gathers the fixes for one pair. The load must read each column as the pair compares it. */
  public static Fixes gather(RepairTransaction transaction, TableLoad load, Sums sums) {
    List<Integer> buckets = sums.differingBuckets();
    if (buckets.isEmpty()) {
      return Fixes.NONE;
    }
    List<Field> locator =
        sums.survey().target().endpoint().database().queries().locator(load.into());
    Mender mender = new Mender(transaction, load, sums.survey().pair(), locator);
    new SecondPass(sums.survey(), buckets, locator).match(sums, mender);
    if (locator.isEmpty()) {
      mender.rewrite(sums.survey());
    }
    mender.flush();
    return new Fixes(mender.inserted, mender.updated, mender.deleted);
  }

  @Override
  public void changed(long key, Row source, Row target, List<Integer> differing) {
    updated++;
    remove(target, displaced);
    add(source, target);
  }

  @Override
  public void missing(long key, Row source) {
    inserted++;
    add(source, null);
  }

  @Override
  public void extra(long key, Row target) {
    deleted++;
    remove(target, removed);
  }

  @Override
  public void duplicated(long key, Row target) {
    extra(key, target);
  }

  private void rewrite(Survey survey) {
    transaction.clear(load);
    Adjuster adjuster = new Adjuster(survey.pair().fields(Side.SOURCE));
    try (RowReader source = survey.source().open()) {
      survey
          .source()
          .ranges()
          .forEach(range -> adjuster.stream(source, range).forEach(row -> write(row, null)));
    }
  }

  private void remove(Row target, RowBuffer locators) {
    if (locatorCells == 0) {
      return;
    }
    locators.beginRow(locatorCells);
    copyLocator(target, locators);
    flushIfFull();
  }

  private void add(Row source, @Nullable Row replaced) {
    if (locatorCells > 0) {
      write(source, replaced);
    }
  }

  private void write(Row source, @Nullable Row replaced) {
    projected.truncate(0);
    projected.beginRow(writtenCells.length + locatorCells);
    for (int cell : writtenCells) {
      source.copyCell(cell, projected);
    }
    copyLocator(replaced, projected);
    try {
      converter.convert(view.moveTo(projected.array(), 0), added);
    } catch (BadValue e) {
      throw new Refusal(
          "Row %s of %s cannot be written. Column %s: %s"
              .formatted(
                  RowKey.of(view, load.read(), load.key()),
                  load.name(),
                  e.column(),
                  e.getMessage()));
    }
    flushIfFull();
  }

  private void copyLocator(@Nullable Row target, RowBuffer out) {
    for (int cell = columns; cell < columns + locatorCells; cell++) {
      if (target == null) {
        out.addNull();
      } else {
        target.copyCell(cell, out);
      }
    }
  }

  private void flushIfFull() {
    if ((long) removed.size() + displaced.size() + added.size() > BATCH_BYTES) {
      flush();
    }
  }

  private void flush() {
    transaction.remove(load, removed);
    transaction.displace(load, displaced);
    transaction.add(load, added);
    displaced.truncate(0);
    removed.truncate(0);
    added.truncate(0);
  }
}
