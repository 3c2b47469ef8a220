package dev.waybill.connectors.postgres;

import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog says of one type under one modifier.
 *
 * @param spelling the type as a cast must name it
 * @param inner a domain's base, an array's element, a range's subtype or a multirange's range
 * @param encoder the send function, or empty if there is none that this role can use
 * @param version that of the extension which owns the type
 */
record CatalogType(
    Use use,
    String name,
    String spelling,
    Category category,
    Use inner,
    String encoder,
    @Nullable String version) {

  /** A type as a column uses it. */
  record Use(long oid, int modifier) {}

  enum Category {
    BASE,
    ARRAY,
    COMPOSITE,
    DOMAIN,
    ENUM,
    MULTIRANGE,
    RANGE
  }

  record Attribute(String name, Use use) {}

  /** Types below this OID have the same one on every server. */
  static final long FIRST_UNSTABLE_OID = 10_000;

  // pg_range has no rngmultitypid before PostgreSQL 14, so the query cannot name it.
  private static final String QUERY =
      """
      select t.oid::int8, u.modifier, t.typname, format_type(t.oid, u.modifier),
        case t.typtype when 'c' then 'COMPOSITE' when 'd' then 'DOMAIN' when 'e' then 'ENUM'
          when 'm' then 'MULTIRANGE' when 'r' then 'RANGE'
          else case when t.typinput = 'array_in'::regproc then 'ARRAY' else 'BASE' end end,
        case t.typtype when 'd' then t.typbasetype
          when 'r' then (select rngsubtype from pg_range where rngtypid = t.oid)
          when 'm' then (select rngtypid from pg_range r
                         where to_jsonb(r) ->> 'rngmultitypid' = t.oid::text)
          else t.typelem end::int8,
        case t.typtype when 'd' then t.typtypmod when 'b' then u.modifier else -1 end,
        coalesce((select p.pronamespace::regnamespace || '.' || quote_ident(p.proname)
                  from pg_proc p
                  where p.oid = t.typsend and t.typreceive <> 0
                    and has_schema_privilege(p.pronamespace, 'usage')
                    and has_function_privilege(p.oid, 'execute')), ''),
        (select (select extversion from pg_extension where oid = d.refobjid) from pg_depend d
         where d.classid = 'pg_type'::regclass and d.objid = t.oid and d.deptype = 'e')
      from (%s) u (type, modifier) join pg_type t on t.oid = u.type
      """;

  /** The types of all columns outside the system catalogs. */
  static List<CatalogType> inUse(Connection connection) throws SQLException {
    String uses =
        "select distinct atttypid, atttypmod from pg_attribute where attrelid >= 16384 and attnum > 0";
    return Jdbc.list(connection, QUERY.formatted(uses), CatalogType::of);
  }

  static CatalogType read(Connection connection, Use use) throws SQLException {
    String query = QUERY.formatted("select ?::int8::oid, ?::int4");
    List<CatalogType> found = Jdbc.list(connection, query, CatalogType::of, use.oid, use.modifier);
    if (found.isEmpty()) {
      throw new SQLException("no type has OID " + use.oid, "42704");
    }
    return found.get(0);
  }

  private static CatalogType of(ResultSet row) throws SQLException {
    return new CatalogType(
        new Use(row.getLong(1), row.getInt(2)),
        row.getString(3),
        row.getString(4),
        Category.valueOf(row.getString(5)),
        new Use(row.getLong(6), row.getInt(7)),
        row.getString(8),
        row.getString(9));
  }

  boolean isBuiltIn() {
    return use.oid < FIRST_UNSTABLE_OID;
  }

  /** An enum's labels. */
  Set<String> labels(Connection connection) throws SQLException {
    String query = "select enumlabel from pg_enum where enumtypid = ?::int8::oid";
    return Set.copyOf(Jdbc.list(connection, query, row -> row.getString(1), use.oid));
  }

  /** A composite's fields, in order. */
  List<Attribute> attributes(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        """
        select attname, atttypid::int8, atttypmod from pg_attribute
        where attrelid = (select typrelid from pg_type where oid = ?::int8::oid)
          and attnum > 0 and not attisdropped
        order by attnum
        """,
        row -> new Attribute(row.getString(1), new Use(row.getLong(2), row.getInt(3))),
        use.oid);
  }
}
