package dev.waybill.connectors.jdbc;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.design.Ddl;
import dev.waybill.connectors.rows.Row;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.ValueParser;
import dev.waybill.connectors.values.ValueText;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A range of a key of one or more columns. Its column is a JSON list of their names and types, and
 * each bound a list of their values. The server compares them, so no collation matters here.
 */
final class KeyRange {
  private final Reading reading;
  private final List<Field> key;
  private final List<Codec> codecs;
  private final List<Row> bounds = new ArrayList<>();
  private final List<Integer> cells = new ArrayList<>();

  KeyRange(JdbcDatabase database, List<Field> key) {
    this.reading = database.dialect().reading();
    this.key = key;
    this.codecs = database.codecs(key);
  }

  static boolean isOne(Range range) {
    return range.column().startsWith("[");
  }

  static String column(List<Field> key) {
    return JsonText.of(
        key.stream().flatMap(field -> Stream.of(field.name(), field.type().name())).toList());
  }

  static String bound(Row row, List<Field> key) {
    return JsonText.of(
        IntStream.range(0, key.size())
            .mapToObj(cell -> ValueText.of(row, cell, key.get(cell).type().kind()))
            .toList());
  }

  static Condition condition(JdbcDatabase database, Range range) {
    Ddl ddl = database.ddl();
    List<Field> key = new ArrayList<>();
    for (Iterator<String> parts = JsonText.strings(range.column()).iterator(); parts.hasNext(); ) {
      String name = parts.next();
      key.add(new Field(name, ddl.quote(name), ddl.type(parts.next())));
    }
    return new KeyRange(database, key).between(range.from(), range.to());
  }

  private Condition between(@Nullable String from, @Nullable String to) {
    if (from == null) {
      return to == null
          ? Condition.ALWAYS
          : condition(
              "(" + compare(parse(to), 0, "<", "<") + " or " + key.get(0).sql() + " is null)");
    }
    String lower = compare(parse(from), 0, ">", ">=");
    return condition(to == null ? lower : lower + " and " + compare(parse(to), 0, "<", "<"));
  }

  Condition after(String bound) {
    return condition(compare(parse(bound), 0, ">", ">"));
  }

  /** Row constructors are not everywhere, and few planners use an index for them. */
  private String compare(Row bound, int cell, String strictly, String last) {
    if (cell == key.size() - 1) {
      return term(bound, cell, last);
    }
    return term(bound, cell, strictly + "=")
        + " and ("
        + term(bound, cell, strictly)
        + " or "
        + compare(bound, cell + 1, strictly, last)
        + ")";
  }

  private String term(Row bound, int cell, String operator) {
    List<String> parts = reading.comparison(key.get(cell), operator, bound, cell);
    for (int parameter = 1; parameter < parts.size(); parameter++) {
      bounds.add(bound);
      cells.add(cell);
    }
    return String.join(codecs.get(cell).placeholder(), parts);
  }

  private Condition condition(String sql) {
    return new Condition(
        sql,
        statement -> {
          for (int i = 0; i < cells.size(); i++) {
            codecs.get(cells.get(i)).bind(statement, i + 1, bounds.get(i), cells.get(i));
          }
        });
  }

  private Row parse(String bound) {
    List<String> values = JsonText.strings(bound);
    RowBuffer row = new RowBuffer(64);
    row.beginRow(key.size());
    for (int cell = 0; cell < key.size(); cell++) {
      if (!ValueParser.append(values.get(cell), key.get(cell).type().kind(), row)) {
        throw new Failure(
            "The bound " + bound + " is no value of " + key.get(cell).type().name() + ".");
      }
    }
    return Row.of(row.array());
  }
}
