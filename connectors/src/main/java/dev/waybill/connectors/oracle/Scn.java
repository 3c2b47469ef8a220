package dev.waybill.connectors.oracle;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds a system change number that follows every commit made so far. */
final class Scn {
  private static final List<String> EXACT =
      List.of(
          "select current_scn from v$database",
          "select dbms_flashback.get_system_change_number from dual");
  private static final String COARSE = "select timestamp_to_scn(systimestamp) from dual";

  private Scn() {}

  /** Empty if this user has no way to one. */
  static Optional<String> current(Connection connection) throws SQLException {
    for (String query : EXACT) {
      try {
        return Optional.of(read(connection, query));
      } catch (SQLException e) {
        if (!OracleErrors.isDenial(e)) {
          throw e;
        }
      }
    }
    return afterTwoTicks(connection);
  }

  /**
   * This needs no grant, but lags by seconds. What it gives after moving on twice is from after
   * now.
   */
  private static Optional<String> afterTwoTicks(Connection connection) throws SQLException {
    Set<String> seen = new HashSet<>();
    Patience patience = new Patience();
    do {
      String scn = read(connection, COARSE);
      if (seen.add(scn) && seen.size() == 3) {
        return Optional.of(scn);
      }
    } while (patience.pause());
    return Optional.empty();
  }

  private static String read(Connection connection, String query) throws SQLException {
    return Jdbc.one(connection, query, row -> row.getBigDecimal(1).toPlainString());
  }
}
