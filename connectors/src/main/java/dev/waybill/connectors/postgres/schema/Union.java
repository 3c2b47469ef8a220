package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs many small queries of one shape in few round trips. */
final class Union {
  // Planning time grows faster than the number of branches.
  private static final int BRANCHES = 100;

  private Union() {}

  static <T> List<T> query(Connection connection, List<String> queries, Jdbc.Reader<T> reader)
      throws SQLException {
    List<T> values = new ArrayList<>();
    for (int from = 0; from < queries.size(); from += BRANCHES) {
      List<String> batch = queries.subList(from, Math.min(from + BRANCHES, queries.size()));
      values.addAll(Jdbc.list(connection, String.join(" union all ", batch), reader));
    }
    return values;
  }
}
