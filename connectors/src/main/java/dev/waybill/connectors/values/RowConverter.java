package dev.waybill.connectors.values;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.Gap;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Misfit;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lays rows out for the target's types, exactly or not at all. For one thread. */
public final class RowConverter {
  private final List<Field> read;
  private final List<Field> written;
  private final Conversion[] conversions;
  private final int[] gapCells;
  private final Gap[] gaps;
  private final Kind[] gapKinds;
  private final boolean keepsLayout;
  private final boolean loose;
  private final Row converted = new Row();

  private RowConverter(List<Field> read, List<Field> written, Conversion[] conversions) {
    this.read = List.copyOf(read);
    this.written = List.copyOf(written);
    this.conversions = conversions;
    this.keepsLayout = Arrays.stream(conversions).allMatch(Conversion.NONE::equals);
    this.loose = read.stream().anyMatch(field -> field.type().has(ValueType.Trait.LOOSE));
    List<Integer> cells = new ArrayList<>();
    List<Gap> open = new ArrayList<>();
    for (int cell = 0; cell < conversions.length; cell++) {
      ValueType from = read.get(cell).type();
      ValueType to = written.get(cell).type();
      for (Gap gap : Gaps.of(to)) {
        if (gap.concerns(to.kind())
            && !(Gaps.of(from).contains(gap) && conversions[cell] == Conversion.NONE)) {
          cells.add(cell);
          open.add(gap);
        }
      }
    }
    this.gapCells = cells.stream().mapToInt(Integer::intValue).toArray();
    this.gaps = open.toArray(Gap[]::new);
    this.gapKinds =
        cells.stream().map(cell -> written.get(cell).type().kind()).toArray(Kind[]::new);
  }

  /** The fields pair by position, and each pair has the types of a {@link Transfer}. */
  public static RowConverter of(List<Field> read, List<Field> written) {
    if (read.size() != written.size()) {
      throw new IllegalArgumentException(read.size() + " fields cannot fill " + written.size());
    }
    Conversion[] conversions = new Conversion[read.size()];
    for (int cell = 0; cell < conversions.length; cell++) {
      ValueType from = read.get(cell).type();
      ValueType to = written.get(cell).type();
      conversions[cell] =
          Conversion.between(from, to)
              .orElseThrow(
                  () -> new IllegalArgumentException(from.name() + " cannot become " + to.name()));
    }
    return new RowConverter(read, written, conversions);
  }

  /** Whether every row would come out as it went in. */
  public boolean passesThrough() {
    return keepsLayout && !loose && gaps.length == 0;
  }

  /** Whether these rows would. It may say no where they would, but copies nothing to find out. */
  public boolean passesThrough(byte[] rows, int from, int to) {
    if (passesThrough() || !keepsLayout) {
      return keepsLayout;
    }
    for (int at = from; at < to; at = converted.end()) {
      if (converted.moveTo(rows, at).hasMisfit() || firstGap() >= 0) {
        return false;
      }
    }
    return true;
  }

  /** Appends the converted rows. */
  public void convert(byte[] rows, int from, int to, RowBuffer out) throws BadValue {
    Row row = new Row();
    for (int at = from; at < to; at = row.end()) {
      convert(row.moveTo(rows, at), out);
    }
  }

  /** Appends the converted row. On failure {@code out} is as it was. */
  public void convert(Row row, RowBuffer out) throws BadValue {
    int start = out.size();
    try {
      if (keepsLayout && !row.hasMisfit()) {
        out.addRaw(row.bytes(), row.start(), row.end() - row.start());
      } else {
        convertCells(row, out);
      }
      if (gaps.length > 0) {
        converted.moveTo(out.array(), start);
        int gap = firstGap();
        if (gap >= 0) {
          throw badValue(row, gapCells[gap], Objection.to(gaps[gap], gapKinds[gap]));
        }
      }
    } catch (BadValue e) {
      out.truncate(start);
      throw e;
    }
  }

  private void convertCells(Row row, RowBuffer out) throws BadValue {
    out.beginRow(conversions.length);
    for (int cell = 0; cell < conversions.length; cell++) {
      Conversion conversion = conversions[cell];
      if (row.isMisfit(cell)) {
        convertMisfit(row, cell, out);
      } else if (conversion == Conversion.NONE || row.isNull(cell)) {
        row.copyCell(cell, out);
      } else if (!conversion.append(row, cell, out)) {
        throw badValue(
            row,
            cell,
            Objection.toConversion(row, cell, read.get(cell).type(), written.get(cell).type()));
      }
    }
  }

  private void convertMisfit(Row row, int cell, RowBuffer out) throws BadValue {
    ValueType to = written.get(cell).type();
    Misfit misfit = row.misfit(cell);
    if (misfit == Misfit.ZERO_DATE
        && to.has(ValueType.Trait.TAKES_ZERO_DATES)
        && read.get(cell).type().kind() == to.kind()) {
      row.copyCell(cell, out);
    } else if (!(misfit.isText()
        && to.kind().isText()
        && TextConversions.append(row.misfitText(cell), to, out))) {
      throw badValue(row, cell, Objection.toMisfit(row, cell, to.kind()));
    }
  }

  /** The position of a gap that the row in {@link #converted} falls into, or -1. */
  private int firstGap() {
    for (int gap = 0; gap < gaps.length; gap++) {
      int cell = gapCells[gap];
      if (converted.hasValue(cell) && gaps[gap].swallows(converted, cell, gapKinds[gap])) {
        return gap;
      }
    }
    return -1;
  }

  private BadValue badValue(Row row, int cell, Objection objection) {
    Field from = read.get(cell);
    Field to = written.get(cell);
    return new BadValue(
        to.name(),
        "%s cannot hold '%s' exactly, as it %s; %s"
            .formatted(
                to.type().name(),
                ValueText.brief(row, cell, from.type()),
                objection.reason(),
                objection.remedy(from.name())),
        objection);
  }
}
