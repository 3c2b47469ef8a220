package dev.waybill.connectors.postgres;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.load.TableLoad;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What a role needs before it can load tables that exist. */
final class WritePrivileges {
  private WritePrivileges() {}

  static List<String> lacking(Connection connection, List<TableLoad> loads) throws SQLException {
    List<String> problems =
        new ArrayList<>(
            lacking(connection, "INSERT", loads.stream().map(TableLoad::table).toList()));
    Optional<TableLoad> throughText =
        loads.stream().filter(load -> CopyIn.needsTemporaryTable(load.written())).findFirst();
    if (throughText.isPresent()) {
      String query =
          """
          select format('GRANT TEMPORARY ON DATABASE %I TO %I;', current_database(), current_user)
          where not has_database_privilege(current_database(), 'temporary')
          """;
      String need =
          "The types of " + throughText.get().name() + " load through a temporary table. Run: ";
      problems.addAll(Jdbc.list(connection, query, row -> need + row.getString(1)));
    }
    problems.addAll(rules(connection, loads));
    return problems;
  }

  /**
   * COPY passes rules by. Rows that wait in another table first arrive by INSERT, which does not.
   */
  private static List<String> rules(Connection connection, List<TableLoad> loads)
      throws SQLException {
    List<TableName> inserted =
        loads.stream()
            .filter(load -> load.isStaged() || CopyIn.needsTemporaryTable(load.written()))
            .map(TableLoad::table)
            .toList();
    if (inserted.isEmpty()) {
      return List.of();
    }
    String query =
        "select wanted.schema, wanted.name, r.rulename from %s join pg_rewrite r on r.ev_class = c.oid where r.ev_type = '3' and r.ev_enabled in ('O', 'A')"
            .formatted(Catalog.WANTED);
    return Jdbc.list(
        connection,
        query,
        row ->
            "The rule %s on %s in the target would act on the copied rows. First run: ALTER TABLE %s DISABLE RULE %s;"
                .formatted(
                    row.getString(3),
                    Catalog.name(row),
                    Sql.quote(Catalog.name(row)),
                    Sql.quote(row.getString(3))),
        Catalog.names(inserted));
  }

  static List<String> lacking(Connection connection, String privilege, Collection<TableName> tables)
      throws SQLException {
    String query =
        "select wanted.schema, wanted.name, current_user from %s where not has_table_privilege(c.oid, '%s')"
            .formatted(Catalog.WANTED, privilege);
    return Jdbc.list(
        connection,
        query,
        row ->
            "Role %1$s lacks %2$s on %3$s in the target. Run: GRANT %2$s ON %4$s TO %5$s;"
                .formatted(
                    row.getString(3),
                    privilege,
                    Catalog.name(row),
                    Sql.quote(Catalog.name(row)),
                    Sql.quote(row.getString(3))),
        Catalog.names(tables));
  }
}
