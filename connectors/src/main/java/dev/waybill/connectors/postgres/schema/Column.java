package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;
import static java.util.stream.Collectors.groupingBy;

import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, or an attribute of a composite type.
 *
 * @param type with its collation, where that is not the type's own
 * @param notNull its NOT NULL clause, or empty
 * @param expression its default, or what generates it
 * @param generated "s" for stored, "v" for virtual, and empty for a plain column
 * @param identity "a" for always, "d" for by default, or empty
 * @param settings actions of {@code ALTER COLUMN}
 */
record Column(
    long table,
    int number,
    String name,
    String type,
    String notNull,
    boolean local,
    long expressionOid,
    @Nullable String expression,
    String generated,
    String identity,
    List<String> settings,
    List<String> options,
    @Nullable String comment) {
  private static final String QUERY =
      """
      select a.attrelid, a.attnum, a.attname,
        format_type(a.atttypid, a.atttypmod) || case when a.attcollation <> t.typcollation
          then ' collate ' || (pg_identify_object('pg_collation'::regclass, a.attcollation, 0)).identity
          else '' end as type,
        coalesce(case when a.attnotnull then %s end, '') as not_null,
        a.attislocal, d.oid as expression_oid,
        pg_get_expr(d.adbin, d.adrelid) as expression, a.attgenerated, a.attidentity,
        nullif(concat_ws(',',
          case when a.attstorage <> t.typstorage then 'set storage ' || case a.attstorage
            when 'p' then 'plain' when 'e' then 'external' when 'm' then 'main' else 'extended' end
          end,
          case when a.attstattarget >= 0 then 'set statistics ' || a.attstattarget end,
          %s), '') as settings,
        a.attoptions, c.description
      from unnest(?::oid[]) wanted(oid)
      join pg_attribute a on a.attrelid = wanted.oid and a.attnum > 0 and not a.attisdropped
      join pg_type t on t.oid = a.atttypid
      left join lateral (select oid, adbin, adrelid from pg_attrdef
        where a.atthasdef and adrelid = a.attrelid and adnum = a.attnum limit 1) d on true
      left join pg_description c
        on c.objoid = a.attrelid and c.classoid = 'pg_class'::regclass and c.objsubid = a.attnum
      order by a.attrelid, a.attnum
      """;
  // Since PostgreSQL 18 it is a constraint like others. One that is not valid is read as a check.
  private static final String NAMED_NOT_NULL =
      """
      (select format(' constraint %I not null%s', conname, case when connoinherit then ' no inherit' end)
       from pg_constraint
       where conrelid = a.attrelid and contype = 'n' and conkey[1] = a.attnum and convalidated)
      """;
  private static final String COMPRESSION =
      "'set compression ' || case a.attcompression when 'p' then 'pglz' when 'l' then 'lz4' end";

  static Map<Long, List<Column>> read(Connection connection, long[] tables) throws SQLException {
    int version = connection.getMetaData().getDatabaseMajorVersion();
    String query =
        QUERY.formatted(
            version >= 18 ? NAMED_NOT_NULL : "' not null'", version >= 14 ? COMPRESSION : "null");
    return Jdbc.list(connection, query, Column::of, (Object) tables).stream()
        .collect(groupingBy(Column::table));
  }

  private static Column of(ResultSet row) throws SQLException {
    String settings = row.getString("settings");
    return new Column(
        row.getLong("attrelid"),
        row.getInt("attnum"),
        row.getString("attname"),
        row.getString("type"),
        row.getString("not_null"),
        row.getBoolean("attislocal"),
        row.getLong("expression_oid"),
        row.getString("expression"),
        row.getString("attgenerated"),
        row.getString("attidentity"),
        settings == null ? List.of() : List.of(settings.split(",")),
        row.getString("attoptions") == null ? List.of() : Sql.strings(row, "attoptions"),
        row.getString("description"));
  }

  /** The name and the type. */
  String declaration() {
    return quote(name) + " " + type;
  }

  boolean refusesNull() {
    return !notNull.isEmpty();
  }

  boolean childrenRefuseNull() {
    return refusesNull() && !notNull.endsWith(" no inherit");
  }

  boolean isGenerated() {
    return !generated.isEmpty();
  }
}
