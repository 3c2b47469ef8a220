package dev.waybill.connectors.postgres.schema;

import static java.util.stream.Collectors.toMap;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;

/**
 * What the target has already, and what the role may add to it.
 *
 * @param facts each a kind and an identity without quotes, such as "function public.f(integer)"
 * @param names the {@code relkind} of whatever holds each name, indexes and sequences included
 * @param schemas each with whether the role may create objects in it
 * @param offered the extensions on offer, each with whether the role may create it
 */
record Target(
    int version,
    Set<String> facts,
    Map<TableName, Character> names,
    Map<String, Boolean> schemas,
    Map<TableName, UserType> types,
    Map<TableName, Collation> collations,
    Map<String, Extension> extensions,
    Map<String, Boolean> offered) {
  private static final String FACTS =
      """
      select o.type || ' ' || o.identity
      from (select tableoid, oid from pg_proc union all select tableoid, oid from pg_operator
        union all select tableoid, oid from pg_opclass union all select tableoid, oid from pg_am
        union all select tableoid, oid from pg_ts_config
        union all select tableoid, oid from pg_ts_dict) x, pg_identify_object(x.tableoid, x.oid, 0) o
      where x.oid >= 16384
      union all
      select 'collation pg_catalog.' || collname from pg_collation
      where collnamespace = 'pg_catalog'::regnamespace
        and collencoding in (-1, pg_char_to_encoding(getdatabaseencoding()))
      union
      select case collprovider when 'c' then 'locale ' || replace(lower(collcollate), '-', '')
        else 'provider ' || collprovider::text end
      from pg_collation
      union all
      select 'compression lz4' from pg_settings
      where name = 'default_toast_compression' and 'lz4' = any(enumvals)
      union all
      select 'privilege create' where has_database_privilege(current_database(), 'create')
      """;
  private static final String NAMES =
      """
      select n.nspname, c.relname, c.relkind
      from pg_class c join pg_namespace n on n.oid = c.relnamespace
      where c.oid >= 16384 and n.nspname <> 'pg_toast'
      """;
  private static final String SCHEMAS =
      """
      select nspname, has_schema_privilege(oid, 'create') and has_schema_privilege(oid, 'usage')
      from pg_namespace
      """;

  static Target read(Connection target, Set<String> wantedExtensions) throws SQLException {
    Map<String, Extension> extensions = Extension.read(target);
    return new Target(
        target.getMetaData().getDatabaseMajorVersion(),
        Set.copyOf(Jdbc.list(target, FACTS, row -> unquoted(row.getString(1)))),
        map(
            target,
            NAMES,
            row ->
                Map.entry(
                    new TableName(row.getString(1), row.getString(2)), row.getString(3).charAt(0))),
        map(target, SCHEMAS, row -> Map.entry(row.getString(1), row.getBoolean(2))),
        UserType.read(target).stream().collect(toMap(UserType::name, type -> type)),
        Collation.read(target).stream().collect(toMap(Collation::name, each -> each, (a, b) -> a)),
        extensions,
        // Listing the offer reads hundreds of files.
        extensions.keySet().containsAll(wantedExtensions) ? Map.of() : Extension.offered(target));
  }

  boolean has(String fact) {
    return facts.contains(unquoted(fact));
  }

  boolean mayCreateIn(String schema) {
    return schemas.getOrDefault(schema, has("privilege create"));
  }

  /** Whether two pieces of SQL are the same but for quotes, which vary with the version. */
  static boolean alike(String one, String other) {
    return unquoted(one).equals(unquoted(other));
  }

  static String unquoted(String sql) {
    return sql.replace("\"", "");
  }

  private static <K, V> Map<K, V> map(
      Connection target, String query, Jdbc.Reader<Map.Entry<K, V>> reader) throws SQLException {
    return Jdbc.list(target, query, reader).stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }
}
