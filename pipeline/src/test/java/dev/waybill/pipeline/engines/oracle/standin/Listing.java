package dev.waybill.pipeline.engines.oracle.standin;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers the rows of a dictionary view for one user. */
abstract class Listing {
  final Instance server;
  final Account user;
  final List<Object[]> rows = new ArrayList<>();

  Listing(Session session) {
    server = session.server;
    user = session.user;
  }

  String each(String columns, Consumer<Heap> adder) {
    server.tables.values().stream().filter(table -> user.sees(table.name)).forEach(adder);
    return columns;
  }

  /** A table stands for its owner and name, and a boolean for YES or NO. */
  void add(Object... values) {
    List<Object> row = new ArrayList<>();
    for (Object value : values) {
      if (value instanceof Heap table) {
        row.addAll(List.of(table.name.schema(), table.name.name()));
      } else if (value instanceof Boolean flag) {
        row.add(flag ? "YES" : "NO");
      } else {
        row.add(value instanceof Number number ? new BigDecimal(number.toString()) : value);
      }
    }
    rows.add(row.toArray());
  }
}
