package dev.waybill.connectors.values;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import java.util.Arrays;
import java.util.List;

/** Lays rows out for the target's types, exactly or not at all. */
public final class RowConverter {
  private final List<Field> read;
  private final List<Field> written;
  private final Conversion[] conversions;
  private final boolean passesThrough;

  private RowConverter(List<Field> read, List<Field> written, Conversion[] conversions) {
    this.read = List.copyOf(read);
    this.written = List.copyOf(written);
    this.conversions = conversions;
    this.passesThrough = Arrays.stream(conversions).allMatch(Conversion.NONE::equals);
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
    return passesThrough;
  }

  /** Appends the converted row. On failure {@code out} is as it was. */
  public void convert(Row row, RowBuffer out) throws BadValue {
    if (passesThrough) {
      out.addRaw(row.bytes(), row.start(), row.end() - row.start());
      return;
    }
    int start = out.size();
    out.beginRow(conversions.length);
    for (int cell = 0; cell < conversions.length; cell++) {
      Conversion conversion = conversions[cell];
      if (conversion == Conversion.NONE || row.isNull(cell)) {
        row.copyCell(cell, out);
      } else if (!conversion.append(row, cell, out)) {
        out.truncate(start);
        throw badValue(row, cell);
      }
    }
  }

  private BadValue badValue(Row row, int cell) {
    ValueType from = read.get(cell).type();
    ValueType to = written.get(cell).type();
    String why =
        switch (to.kind()) {
          case JSON -> ", which is not JSON";
          case JSONB -> ", which is not JSON, repeats a key or has an escape that jsonb lacks";
          case TEXT, PADDED_TEXT -> " exactly, trailing spaces included";
          default -> " exactly";
        };
    String wider =
        switch (to.kind()) {
          case TEXT, PADDED_TEXT, UUID -> "text";
          default -> from.name();
        };
    return new BadValue(
        written.get(cell).name(),
        "%s cannot hold '%s'%s; change the target column to %s"
            .formatted(to.name(), ValueText.brief(row, cell, from), why, wider));
  }
}
