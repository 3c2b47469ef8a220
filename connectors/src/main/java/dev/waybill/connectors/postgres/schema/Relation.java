package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, view or foreign table.
 *
 * @param kind its {@code relkind}
 * @param parents what it inherits from, or is a partition of
 * @param bound which rows it holds, if it is a partition
 * @param owned whether the role has its owner's rights
 */
record Relation(
    long oid,
    TableName name,
    char kind,
    boolean unlogged,
    List<Long> parents,
    @Nullable String bound,
    @Nullable String partitionKey,
    @Nullable String accessMethod,
    List<String> options,
    char replicaIdentity,
    boolean rowSecurity,
    boolean owned,
    @Nullable String comment) {
  // The pg_get functions may lock the table, so they are called for the wanted ones alone.
  private static final String QUERY =
      """
      select c.oid, n.nspname, c.relname, c.relkind, c.relpersistence = 'u' as unlogged,
        array(select inhparent::text from pg_inherits where inhrelid = c.oid order by inhseqno)
          as parents,
        case when c.relispartition then pg_get_expr(c.relpartbound, 0) end as bound,
        case when c.relkind = 'p' and (n.nspname::text, c.relname::text)
          in (select * from unnest(?::text[], ?::text[]))
          then pg_get_partkeydef(c.oid) end as partition_key,
        case when c.relam >= 16384 then (select amname from pg_am where oid = c.relam) end as method,
        case when c.relkind = 'v' then '{}' else c.reloptions || array(
          select 'toast.' || unnest(reloptions) from pg_class where oid = c.reltoastrelid)
          end as options,
        c.relreplident, c.relrowsecurity, pg_has_role(c.relowner, 'usage') as owned,
        (select description from pg_description
         where objoid = c.oid and classoid = 'pg_class'::regclass and objsubid = 0) as comment
      from pg_class c join pg_namespace n on n.oid = c.relnamespace
      where c.relkind in ('r', 'p', 'v', 'm', 'f') and c.oid >= 16384 and c.relpersistence <> 't'
      order by n.nspname, c.relname
      """;

  /** Reads every user relation, but partition keys only for the {@code wanted} ones. */
  static List<Relation> read(Connection connection, Collection<TableName> wanted)
      throws SQLException {
    return Jdbc.list(
        connection,
        QUERY,
        row ->
            new Relation(
                row.getLong("oid"),
                new TableName(row.getString("nspname"), row.getString("relname")),
                row.getString("relkind").charAt(0),
                row.getBoolean("unlogged"),
                Sql.strings(row, "parents").stream().map(Long::valueOf).toList(),
                row.getString("bound"),
                row.getString("partition_key"),
                row.getString("method"),
                Sql.strings(row, "options"),
                row.getString("relreplident").charAt(0),
                row.getBoolean("relrowsecurity"),
                row.getBoolean("owned"),
                row.getString("comment")),
        wanted.stream().map(TableName::schema).toArray(String[]::new),
        wanted.stream().map(TableName::name).toArray(String[]::new));
  }

  static long[] oids(Collection<Relation> relations) {
    return relations.stream().mapToLong(Relation::oid).toArray();
  }

  boolean partitioned() {
    return kind == 'p';
  }

  /** Whether its rows may break its own rules, so that a copy should take the columns alone. */
  boolean unenforced() {
    return kind == 'v' || (kind == 'f' && parents.isEmpty());
  }
}
