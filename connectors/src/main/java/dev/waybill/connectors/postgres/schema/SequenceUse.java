package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.literal;
import static dev.waybill.connectors.postgres.Sql.quote;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/**
 * A column that takes values from a sequence.
 *
 * @param direct whether it holds the sequence's numbers as they are, and the role may read them
 */
record SequenceUse(TableName table, String column, long sequence, boolean direct) {
  // A partition is also fed by the sequences of the tables above it.
  private static final String QUERY =
      """
      with wanted as materialized (
        select c.oid, w.schema, w.name, c.relispartition
        from unnest(?::text[], ?::text[]) w(schema, name)
        join pg_namespace n on n.nspname = w.schema::name
        join lateral (select oid, relispartition from pg_class
          where relname = w.name::name and relnamespace = n.oid limit 1) c on true),
      fed as materialized (
        select s.seqrelid, d.refobjid as relid, d.refobjsubid as attnum, true as direct
        from pg_sequence s, lateral (select refobjid, refobjsubid from pg_depend
          where classid = 'pg_class'::regclass and objid = s.seqrelid and refobjsubid > 0
            and (deptype = 'i' or deptype = 'a' and not exists (
              select from pg_attrdef where adrelid = refobjid and adnum = refobjsubid))
          offset 0) d
        union all
        select s.seqrelid, u.*
        from pg_sequence s, lateral (select classid, objid from pg_depend
          where refclassid = 'pg_class'::regclass and refobjid = s.seqrelid offset 0) d,
        lateral (
          select adrelid, adnum, adbin::text !~ '[{](OPEXPR|COERCEVIAIO)' from pg_attrdef
          where d.classid = 'pg_attrdef'::regclass and oid = d.objid
          union all
          select attrelid, attnum, true from pg_attribute
          where d.classid = 'pg_type'::regclass and atttypid = d.objid and not atthasdef
          offset 0) u),
      line as (
        select oid, schema, name, oid as relid from wanted
        union
        select oid, schema, name, pg_partition_ancestors(oid) from wanted where relispartition)
      select distinct l.schema, l.name, a.attname, f.seqrelid, f.direct and a.numeric
        and has_column_privilege(l.oid, a.attname, 'select') as direct
      from line l join fed f using (relid),
      lateral (select attname, (select coalesce(nullif(typbasetype, 0), oid) from pg_type
          where oid = atttypid) = any('{int2,int4,int8,numeric,float4,float8}'::regtype[]) as numeric
        from pg_attribute where attrelid = f.relid and attnum = f.attnum limit 1) a
      """;

  static List<SequenceUse> read(Connection connection, Collection<TableName> tables)
      throws SQLException {
    return Jdbc.list(
        connection,
        QUERY,
        row ->
            new SequenceUse(
                new TableName(row.getString("schema"), row.getString("name")),
                row.getString("attname"),
                row.getLong("seqrelid"),
                row.getBoolean("direct")),
        tables.stream().map(TableName::schema).toArray(String[]::new),
        tables.stream().map(TableName::name).toArray(String[]::new));
  }

  /** Asks for the sequence's OID and the furthest value here that it could give out. */
  String furthestValue(Sequence of) {
    return "select %s::int8, %s(%s)::int8 from %s where %3$s between %s and %s"
        .formatted(
            sequence,
            of.ascends() ? "max" : "min",
            quote(column),
            quote(table),
            literal(Long.toString(of.min())) + "::int8",
            literal(Long.toString(of.max())) + "::int8");
  }
}
