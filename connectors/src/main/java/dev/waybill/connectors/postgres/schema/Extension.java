package dev.waybill.connectors.postgres.schema;

import static java.util.stream.Collectors.toMap;

import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * An installed extension.
 *
 * @param requires the extensions that it rests on
 */
record Extension(String name, String schema, List<String> requires) {
  private static final String QUERY =
      """
      select e.extname, n.nspname,
        array(select r.extname::text from pg_depend d join pg_extension r on r.oid = d.refobjid
          where d.classid = 'pg_extension'::regclass and d.objid = e.oid
            and d.refclassid = 'pg_extension'::regclass) as requires
      from pg_extension e join pg_namespace n on n.oid = e.extnamespace
      """;
  // A version has been able to be trusted since PostgreSQL 13.
  private static final String OFFERED =
      """
      select v.name, current_setting('is_superuser')::bool or not v.superuser
        or coalesce((to_jsonb(v) ->> 'trusted')::bool, false)
          and has_database_privilege(current_database(), 'create')
      from pg_available_extension_versions v
      join pg_available_extensions e on e.name = v.name and e.default_version = v.version
      """;

  static Map<String, Extension> read(Connection connection) throws SQLException {
    Jdbc.Reader<Extension> reader =
        row -> new Extension(row.getString(1), row.getString(2), Sql.strings(row, "requires"));
    return Jdbc.list(connection, QUERY, reader).stream()
        .collect(toMap(Extension::name, extension -> extension));
  }

  /** The extensions that the server offers, each with whether the role may create it. */
  static Map<String, Boolean> offered(Connection connection) throws SQLException {
    return Jdbc.list(connection, OFFERED, row -> Map.entry(row.getString(1), row.getBoolean(2)))
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
