package dev.waybill.connectors.check;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.RowReader;
import dev.waybill.connectors.digest.CanonicalRows;
import dev.waybill.connectors.digest.Comparison;
import dev.waybill.connectors.digest.Side;
import dev.waybill.connectors.proof.TablePair;
import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Adjuster;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of {@link Queries#aggregate}, computed from a side's own rows: for an engine whose sums
 * or order cannot be trusted, and for values that rules change. For one thread.
 */
final class ClientAggregates {
  private final String table;
  private final List<Queries.Term> terms;
  private final List<Field> fields;
  private final int groupCells;
  private final int[] termCells;
  private final CanonicalRows canonical;
  private final RowBuffer key = new RowBuffer(64);
  private final Map<ByteBuffer, Group> groups = new HashMap<>();

  /** A group's own cells, and its aggregates so far. */
  private record Group(RowBuffer cells, List<Accumulator> values) {}

  ClientAggregates(TablePair pair, Side side, List<Comparison> groupBy, List<Queries.Term> terms) {
    this.table = pair.name();
    this.terms = terms;
    this.groupCells = groupBy.size();
    this.canonical = CanonicalRows.of(groupBy, List.of(), side, 0);
    List<Field> read = new ArrayList<>(groupBy.stream().map(group -> group.field(side)).toList());
    terms.stream()
        .map(Queries.Term::field)
        .filter(field -> field != null && !read.contains(field))
        .forEach(read::add);
    this.termCells = terms.stream().mapToInt(term -> read.indexOf(term.field())).toArray();
    // Even to be counted, a row must have a cell.
    this.fields = read.isEmpty() ? pair.fields(side).stream().limit(1).toList() : read;
    if (groupBy.isEmpty()) {
      groupOf(Row.of(new byte[Short.BYTES]));
    }
  }

  /** Reads the ranges, and gives one row for each group. */
  List<Row> over(RowReader reader, List<Range> ranges) {
    Adjuster adjuster = new Adjuster(fields);
    ranges.forEach(range -> adjuster.stream(reader, range).forEach(this::add));
    List<Row> rows = new ArrayList<>();
    for (Group group : groups.values()) {
      group.values.forEach(value -> value.appendTo(group.cells));
      rows.add(Row.of(group.cells.array()));
    }
    return rows;
  }

  private void add(Row row) {
    List<Accumulator> values = groupOf(row).values;
    for (int term = 0; term < termCells.length; term++) {
      if (termCells[term] < 0) {
        values.get(term).addRow();
      } else {
        values.get(term).add(row, termCells[term]);
      }
    }
  }

  private Group groupOf(Row row) {
    key.truncate(0);
    canonical.encode(row, key);
    Group group = groups.get(ByteBuffer.wrap(key.array(), 0, key.size()));
    if (group == null) {
      group = new Group(new RowBuffer(64), terms.stream().map(ClientAggregates::start).toList());
      group.cells.beginRow(groupCells + terms.size());
      for (int cell = 0; cell < groupCells; cell++) {
        row.copyCell(cell, group.cells);
      }
      groups.put(ByteBuffer.wrap(key.toByteArray()), group);
      ColumnCheck.requireFewGroups(groups.size(), table);
    }
    return group;
  }

  private static Accumulator start(Queries.Term term) {
    Field field = term.field();
    return new Accumulator(term.measure(), field == null ? Kind.INT64 : field.type().kind());
  }
}
