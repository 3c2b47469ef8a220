package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sequence's definition.
 *
 * @param owner the table whose column owns it
 * @param ownerColumn that column, or empty
 * @param updatable whether the role may both read and set its counter
 */
record Sequence(
    long oid,
    TableName name,
    String type,
    long start,
    long increment,
    long min,
    long max,
    long cache,
    boolean cycles,
    boolean unlogged,
    @Nullable TableName owner,
    String ownerColumn,
    boolean identity,
    boolean ofExtension,
    boolean updatable,
    @Nullable String comment) {
  private static final String QUERY =
      """
      select c.oid, n.nspname, c.relname, format_type(s.seqtypid, null) as type, s.seqstart,
        s.seqincrement, s.seqmin, s.seqmax, s.seqcache, s.seqcycle,
        c.relpersistence = 'u' as unlogged,
        (select relname from pg_class where oid = d.refobjid) as owner,
        coalesce((select attname from pg_attribute
          where attrelid = d.refobjid and attnum = d.refobjsubid), '') as owner_column,
        d.deptype = 'i' as identity,
        (select true from pg_depend where classid = 'pg_class'::regclass and objid = c.oid
          and deptype = 'e' limit 1) as of_extension,
        has_sequence_privilege(s.seqrelid, 'update')
          and has_sequence_privilege(s.seqrelid, 'select, usage') as updatable,
        (select description from pg_description
         where objoid = c.oid and classoid = 'pg_class'::regclass and objsubid = 0) as comment
      from pg_sequence s
      join pg_class c on c.oid = s.seqrelid
      join pg_namespace n on n.oid = c.relnamespace
      left join lateral (select refobjid, refobjsubid, deptype from pg_depend
        where classid = 'pg_class'::regclass and objid = c.oid and deptype in ('a', 'i')
          and refobjsubid > 0 limit 1) d on true
      where c.relpersistence <> 't' and n.nspname <> 'waybill'
      order by c.oid
      """;

  static Map<Long, Sequence> read(Connection connection) throws SQLException {
    Map<Long, Sequence> sequences = new LinkedHashMap<>();
    Jdbc.list(connection, QUERY, Sequence::of).forEach(each -> sequences.put(each.oid, each));
    return sequences;
  }

  private static Sequence of(ResultSet row) throws SQLException {
    String schema = row.getString("nspname");
    String owner = row.getString("owner");
    return new Sequence(
        row.getLong("oid"),
        new TableName(schema, row.getString("relname")),
        row.getString("type"),
        row.getLong("seqstart"),
        row.getLong("seqincrement"),
        row.getLong("seqmin"),
        row.getLong("seqmax"),
        row.getLong("seqcache"),
        row.getBoolean("seqcycle"),
        row.getBoolean("unlogged"),
        owner == null ? null : new TableName(schema, owner),
        row.getString("owner_column"),
        row.getBoolean("identity"),
        row.getBoolean("of_extension"),
        row.getBoolean("updatable"),
        row.getString("comment"));
  }

  boolean freeStanding() {
    return owner == null && !ofExtension;
  }

  boolean ascends() {
    return increment > 0;
  }

  String options() {
    return "start "
        + start
        + " increment "
        + increment
        + " minvalue "
        + min
        + " maxvalue "
        + max
        + " cache "
        + cache
        + (cycles ? " cycle" : "");
  }

  Script create(TableName as, Target target) {
    return new Script()
        .add(
            (unlogged && target.version() >= 15 ? "create unlogged sequence " : "create sequence ")
                + quote(as)
                + " as "
                + type
                + " "
                + options())
        .comment("sequence " + quote(as), comment);
  }
}
