package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Table;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.design.Design;
import dev.waybill.connectors.design.Design.Index;
import dev.waybill.connectors.design.Designs;
import dev.waybill.connectors.design.Schema;
import dev.waybill.connectors.design.Sequence;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.schema.Counters;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Tables' definitions as another engine can take them. */
final class PostgresDesigns {
  private static final String DEFAULTS =
      """
      select wanted.schema, wanted.name, a.attname, pg_get_expr(d.adbin, d.adrelid), a.attgenerated <> ''
      from %s join pg_attrdef d on d.adrelid = c.oid
        join pg_attribute a on a.attrelid = c.oid and a.attnum = d.adnum
      """;
  private static final String INDEXES =
      """
      select wanted.schema, wanted.name, x.relname,
             case when i.indisprimary then 'PRIMARY' when i.indisunique then 'UNIQUE' else 'PLAIN' end,
             a.attname, i.indoption[k] & 1 = 1,
             i.indpred is not null or i.indexprs is not null or i.indisexclusion
               or x.relam <> (select oid from pg_am where amname = 'btree')
      from %s join pg_index i on i.indrelid = c.oid and i.indisvalid join pg_class x on x.oid = i.indexrelid
        cross join generate_series(0, i.indnkeyatts - 1) k
        left join pg_attribute a on a.attrelid = c.oid and a.attnum = i.indkey[k]
      order by x.relname, k
      """;
  private static final String REFERENCES =
      """
      select wanted.schema, wanted.name, k.conname, a.attname, pn.nspname, p.relname, pa.attname,
             k.confdeltype::text, k.confupdtype::text
      from %s join pg_constraint k on k.conrelid = c.oid and k.contype = 'f' and k.conparentid = 0 and k.convalidated
        join pg_class p on p.oid = k.confrelid join pg_namespace pn on pn.oid = p.relnamespace
        cross join unnest(k.conkey, k.confkey) with ordinality u(own, other, position)
        join pg_attribute a on a.attrelid = c.oid and a.attnum = u.own
        join pg_attribute pa on pa.attrelid = p.oid and pa.attnum = u.other
      order by k.conname, u.position
      """;
  private static final String LEFTOVERS =
      """
      select wanted.schema, wanted.name, what from %s cross join lateral (
        select 'check ' || conname from pg_constraint where conrelid = c.oid and contype = 'c'
        union all select 'unchecked foreign key ' || conname from pg_constraint
          where conrelid = c.oid and contype = 'f' and not convalidated
        union all select 'trigger ' || tgname from pg_trigger where tgrelid = c.oid and not tgisinternal
        union all select 'policy ' || polname from pg_policy where polrelid = c.oid
        union all select 'partitioning' where c.relkind = 'p'
        union all select 'inheritance' from pg_inherits where inhrelid = c.oid and not c.relispartition
        union all select 'grants' where c.relacl is not null
        union all select 'comments' where exists (select from pg_description where objoid = c.oid and classoid = c.tableoid)
      ) left_behind(what)
      """;
  private static final String ROUTINES =
      """
      select format('%s %s.%s', kind, nspname, name) from (
        select 'routine', pronamespace, proname, oid from pg_proc
        union all select 'view', relnamespace, relname, oid from pg_class where relkind = 'v') o(kind, schema, name, id)
        join pg_namespace n on n.oid = o.schema
      where id >= 16384 and nspname !~ '^pg_' and nspname <> 'waybill'
        and not exists (select from pg_depend where objid = id and deptype in ('e', 'i') and refobjid <> id)
      group by 1 order by 1
      """;
  private static final Map<String, String> ACTIONS =
      Map.of("c", "cascade", "n", "set null", "d", "set default");

  private PostgresDesigns() {}

  static Schema schema(Connection connection, List<TableName> tables) throws SQLException {
    Counters counters = Counters.read(connection, tables);
    List<Sequence> free = counters.freeStanding();
    return new Schema(
        PostgresDdl.NAMING,
        read(connection, tables, counters.byColumn()),
        free,
        Jdbc.list(connection, ROUTINES, row -> row.getString(1)));
  }

  static List<Design> read(
      Connection connection, List<TableName> tables, Map<TableName, Map<String, Long>> counters)
      throws SQLException {
    Designs designs = new Designs(tables);
    for (Table table : Catalog.describe(connection, tables)) {
      table
          .columns()
          .forEach(column -> designs.of(table.name()).column(column.field(), column.notNull()));
    }
    counters.forEach((table, columns) -> columns.forEach(designs.of(table)::counter));
    each(
        connection,
        DEFAULTS,
        tables,
        row -> {
          Designs.Builder table = designs.of(Catalog.name(row));
          if (row.getBoolean(5)) {
            table.generated(row.getString(3));
          } else if (!counters
              .getOrDefault(Catalog.name(row), Map.of())
              .containsKey(row.getString(3))) {
            table.defaultSql(row.getString(3), row.getString(4));
          }
        });
    each(
        connection,
        INDEXES,
        tables,
        row -> {
          if (row.getBoolean(7)) {
            designs.of(Catalog.name(row)).oddIndex(row.getString(3));
          } else {
            designs
                .of(Catalog.name(row))
                .indexPart(
                    row.getString(3),
                    Index.Role.valueOf(row.getString(4)),
                    row.getString(5),
                    row.getBoolean(6));
          }
        });
    each(
        connection,
        REFERENCES,
        tables,
        row ->
            designs
                .of(Catalog.name(row))
                .referencePart(
                    row.getString(3),
                    row.getString(4),
                    new TableName(row.getString(5), row.getString(6)),
                    row.getString(7),
                    ACTIONS.get(row.getString(8)),
                    ACTIONS.get(row.getString(9))));
    each(
        connection,
        LEFTOVERS,
        tables,
        row -> designs.of(Catalog.name(row)).leave(row.getString(3)));
    return designs.build();
  }

  private static void each(
      Connection connection, String query, List<TableName> tables, Jdbc.Visitor visitor)
      throws SQLException {
    Jdbc.each(connection, query.formatted(Catalog.WANTED), visitor, Catalog.names(tables));
  }
}
