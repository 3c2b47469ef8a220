package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A collation.
 *
 * @param provider its {@code collprovider}
 * @param options what {@code CREATE COLLATION} takes
 */
record Collation(
    long oid,
    TableName name,
    char provider,
    String locale,
    String options,
    @Nullable String comment) {
  // The column that holds the locale differs from version to version.
  private static final String QUERY =
      """
      select c.oid, n.nspname, c.collname, c.collprovider, l.locale,
        concat(case c.collprovider
            when 'c' then format('lc_collate = %L, lc_ctype = %L', c.collcollate, c.collctype)
            when 'i' then format('provider = icu, locale = %L', l.locale)
            else format('provider = builtin, locale = %L', l.locale) end,
          case when not c.collisdeterministic then ', deterministic = false' end,
          ', rules = ' || quote_literal(j ->> 'collicurules')) as options,
        obj_description(c.oid, 'pg_collation') as comment
      from pg_collation c join pg_namespace n on n.oid = c.collnamespace, to_jsonb(c) j,
        coalesce(j ->> 'colllocale', j ->> 'colliculocale', j ->> 'collcollate', '') l(locale)
      where c.oid >= 16384 and n.nspname <> 'pg_catalog'
      order by c.oid
      """;

  /** Reads those that users made. */
  static List<Collation> read(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        QUERY,
        row ->
            new Collation(
                row.getLong("oid"),
                new TableName(row.getString("nspname"), row.getString("collname")),
                row.getString("collprovider").charAt(0),
                row.getString("locale"),
                row.getString("options"),
                row.getString("comment")));
  }

  /** What a server must offer for it, spelled as {@link Target} spells its own. */
  String support() {
    return provider == 'c'
        ? "locale " + locale.toLowerCase(Locale.ROOT).replace("-", "")
        : "provider " + provider;
  }

  Script create(TableName as) {
    return new Script()
        .add("create collation " + quote(as) + " (" + options + ")")
        .comment("collation " + quote(as), comment);
  }
}
