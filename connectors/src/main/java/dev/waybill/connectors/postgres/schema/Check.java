package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.stream.Collectors.groupingBy;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A check constraint, or a NOT NULL constraint that is not valid.
 *
 * @param owner the OID of its table or domain
 */
record Check(
    long oid,
    long owner,
    String name,
    String definition,
    boolean valid,
    boolean local,
    @Nullable String comment) {
  private static final String QUERY =
      """
      select oid, %1$s as owner, conname, pg_get_constraintdef(oid) as definition, convalidated,
        conislocal, obj_description(oid, 'pg_constraint') as comment
      from pg_constraint
      where %1$s in (select unnest(?::oid[]))
        and (contype = 'c' or contype = 'n' and not convalidated)
      order by conname
      """;

  static Map<Long, List<Check>> ofTables(Connection connection, long[] tables) throws SQLException {
    return read(connection, QUERY.formatted("conrelid"), tables);
  }

  static Map<Long, List<Check>> ofDomains(Connection connection, long[] types) throws SQLException {
    return read(connection, QUERY.formatted("contypid"), types);
  }

  private static Map<Long, List<Check>> read(Connection connection, String query, long[] owners)
      throws SQLException {
    Jdbc.Reader<Check> reader =
        row ->
            new Check(
                row.getLong("oid"),
                row.getLong("owner"),
                row.getString("conname"),
                row.getString("definition"),
                row.getBoolean("convalidated"),
                row.getBoolean("conislocal"),
                row.getString("comment"));
    return Jdbc.list(connection, query, reader, (Object) owners).stream()
        .collect(groupingBy(Check::owner));
  }

  String clause() {
    return "constraint " + quote(name) + " " + definition;
  }
}
