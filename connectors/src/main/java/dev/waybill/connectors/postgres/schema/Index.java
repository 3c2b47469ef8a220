package dev.waybill.connectors.postgres.schema;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An index, with the constraint that it enforces, if any.
 *
 * @param parent the OID of the partitioned index that it is part of, or zero
 * @param body its definition from {@code USING} on
 * @param statistics actions of {@code ALTER INDEX}
 * @param skipsPartitions whether some of its table's partitions are foreign, and have no index
 */
record Index(
    long oid,
    long tableOid,
    TableName table,
    String name,
    long parent,
    boolean partitioned,
    boolean skipsPartitions,
    boolean valid,
    boolean unique,
    String body,
    @Nullable Key key,
    List<String> options,
    @Nullable String tablespace,
    List<String> statistics,
    boolean clustered,
    boolean replicaIdentity,
    @Nullable String comment) {
  /**
   * A primary key, or a unique or exclusion constraint. It has its index's name.
   *
   * @param kind its {@code contype}
   * @param excludes whether its index has exclusion operators, as a temporal key's does too
   */
  record Key(long oid, char kind, boolean excludes, String definition, @Nullable String comment) {}

  private static final String QUERY =
      """
      select i.indexrelid, i.indrelid, c.relname, c.relkind = 'I' as partitioned,
        case when c.relispartition
          then (select inhparent from pg_inherits where inhrelid = c.oid) end as parent,
        c.relkind = 'I' and (select bool_or(p.relkind = 'f') from pg_inherits h
          join pg_class p on p.oid = h.inhrelid where h.inhparent = i.indrelid) as skips,
        i.indisvalid and i.indislive as valid, i.indisunique, i.indisexclusion,
        pg_get_indexdef(c.oid) as definition, coalesce(c.reloptions, '{}') as options,
        (select spcname from pg_tablespace where c.reltablespace <> 0 and oid = c.reltablespace)
          as tablespace,
        array(select 'alter column ' || attnum || ' set statistics ' || attstattarget
          from pg_attribute where i.indexprs is not null and attrelid = c.oid
          and attstattarget >= 0) as statistics,
        i.indisclustered, i.indisreplident,
        (select description from pg_description
         where objoid = c.oid and classoid = 'pg_class'::regclass and objsubid = 0) as comment,
        k.oid as key, k.contype, pg_get_constraintdef(k.oid) as key_definition,
        (select description from pg_description
         where objoid = k.oid and classoid = 'pg_constraint'::regclass) as key_comment
      from unnest(?::oid[]) wanted(oid)
      join pg_index i on i.indrelid = wanted.oid
      join pg_class c on c.oid = i.indexrelid
      left join lateral (select oid, contype from pg_constraint
        where conrelid = i.indrelid and conindid = c.oid and contype in ('p', 'u', 'x')
        limit 1) k on true
      order by i.indexrelid
      """;
  private static final Pattern HEAD =
      Pattern.compile(
          "CREATE (?:UNIQUE )?INDEX %1$s ON (?:ONLY )?%1$s\\.%1$s ".formatted(Relocation.NAME));

  static List<Index> read(Connection connection, Relations relations, long[] tables)
      throws SQLException {
    return Jdbc.list(connection, QUERY, row -> of(row, relations), (Object) tables);
  }

  private static Index of(ResultSet row, Relations relations) throws SQLException {
    Key key =
        row.getLong("key") == 0
            ? null
            : new Key(
                row.getLong("key"),
                row.getString("contype").charAt(0),
                row.getBoolean("indisexclusion"),
                row.getString("key_definition"),
                row.getString("key_comment"));
    return new Index(
        row.getLong("indexrelid"),
        row.getLong("indrelid"),
        relations.withOid(row.getLong("indrelid")).name(),
        row.getString("relname"),
        row.getLong("parent"),
        row.getBoolean("partitioned"),
        row.getBoolean("skips"),
        row.getBoolean("valid"),
        row.getBoolean("indisunique"),
        HEAD.matcher(row.getString("definition")).replaceFirst(""),
        key,
        Sql.strings(row, "options"),
        row.getString("tablespace"),
        Sql.strings(row, "statistics"),
        row.getBoolean("indisclustered"),
        row.getBoolean("indisreplident"),
        row.getString("comment"));
  }

  /** This index as the target will have it, in the default tablespace. */
  Index moved(Relocation relocation, String as) {
    Key movedKey =
        key == null
            ? null
            : new Key(
                key.oid, key.kind, key.excludes, relocation.apply(key.definition), key.comment);
    return new Index(
        oid,
        tableOid,
        relocation.of(table),
        as,
        parent,
        partitioned,
        skipsPartitions,
        valid,
        unique,
        relocation.apply(body),
        movedKey,
        options,
        null,
        statistics,
        clustered,
        replicaIdentity,
        comment);
  }

  TableName qualifiedName() {
    return new TableName(table.schema(), name);
  }

  String what() {
    return (key == null ? "index " : "constraint ") + name;
  }
}
