package dev.waybill.pipeline.engines.tsql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A catalog view's rows at one moment. It has only columns that the engine documents. */
public final class View {
  private final List<String> columns;
  private final List<String> rows = new ArrayList<>();

  public View(String columns) {
    this.columns = List.of(columns.split(" "));
  }

  public View add(Object... values) {
    rows.add(Arrays.stream(values).map(Tokens::literal).collect(joining(", ", "row(", ")")));
    return this;
  }

  String sql() {
    boolean empty = rows.isEmpty();
    if (empty) {
      add(new Object[columns.size()]);
    }
    return "(select * from (values %s) v(%s) where %s)"
        .formatted(String.join(", ", rows), Tokens.quoted(columns), !empty);
  }
}
