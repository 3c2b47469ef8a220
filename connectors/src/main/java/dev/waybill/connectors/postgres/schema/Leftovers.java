package dev.waybill.connectors.postgres.schema;

import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists the kinds of thing that are never created, where the target does not have them. */
final class Leftovers {
  private static final String QUERY =
      """
      with relation as materialized (
        select oid, relnamespace, relname, relkind, relowner, relacl, relrowsecurity, reltablespace
        from pg_class where oid >= 16384 and relkind in ('r', 'p', 'v', 'm', 'f')),
      part(kind, relid, detail) as (
        select 'trigger', tgrelid, tgname::text from pg_trigger t
        where not tgisinternal and not exists (select from pg_depend
          where classid = t.tableoid and objid = t.oid and deptype = 'P')
        union all select 'rule', ev_class, rulename from pg_rewrite where ev_type <> '1'
        union all select 'policy', polrelid, polname from pg_policy
        union all select 'statistics', stxrelid, stxname from pg_statistic_ext
        union all select 'forced row security', oid, '' from pg_class where relforcerowsecurity
        union all
        select 'tablespace', c.oid, spcname from relation c
        join pg_tablespace s on s.oid = c.reltablespace
        union all
        select 'grant', oid, concat_ws(' ', grantee::regrole, privilege_type, attname)
        from (select oid, relowner, null::name, relacl from relation where relacl is not null
          union all
          select c.oid, c.relowner, attname, attacl
          from pg_attribute join relation c on c.oid = attrelid where attacl is not null)
          granted(oid, relowner, attname, acl), aclexplode(nullif(acl, '{}'))
        where grantee <> relowner and privilege_type <> 'MAINTAIN'),
      object(kind, class, oid, namespace, name, detail) as (
        select case prokind when 'p' then 'procedure' when 'a' then 'aggregate' else 'function' end,
          tableoid, oid, pronamespace, proname, '(' || oidvectortypes(proargtypes) || ')'
        from pg_proc where oid >= 16384
        union all
        select 'operator', tableoid, oid, oprnamespace, oprname,
          format('(%s, %s)', oprleft::regtype, oprright::regtype)
        from pg_operator where oid >= 16384
        union all
        select 'text search configuration', tableoid, oid, cfgnamespace, cfgname, ''
        from pg_ts_config where oid >= 16384
        union all
        select case relkind when 'v' then 'view' when 'm' then 'materialized view'
          else 'foreign table' end, 'pg_class'::regclass, oid, relnamespace, relname, ''
        from relation where relkind in ('v', 'm', 'f')),
      thing as (
        select kind, relnamespace as namespace, relname as name, detail, true as of_table
        from part join relation on oid = relid
        union all
        select kind, namespace, name, detail, false from object o
        where not exists (select from pg_depend
          where classid = o.class and objid = o.oid and objsubid = 0 and deptype in ('e', 'i') offset 0))
      select kind, nspname, name, detail, of_table
      from thing join pg_namespace n on n.oid = namespace
      where nspname !~ '^pg_' and nspname not in ('waybill', 'information_schema')
      """;

  /**
   * An object, or a part of a table.
   *
   * @param detail an object's argument types, or a part's own name
   */
  private record Thing(String kind, TableName name, String detail, boolean ofTable) {
    Thing at(TableName place, Relocation relocation) {
      return new Thing(kind, place, Target.unquoted(relocation.apply(detail)), ofTable);
    }

    boolean isRelation() {
      return kind.endsWith("view") || kind.endsWith("table");
    }
  }

  private Leftovers() {}

  static void list(Connection source, Connection target, Draft draft) throws SQLException {
    Selection selection = draft.selection;
    Relocation unmoved = new Relocation(Map.of(), Map.of());
    Set<Thing> present =
        read(target).stream().map(thing -> thing.at(thing.name, unmoved)).collect(toSet());
    Set<TableName> granted = new HashSet<>();
    for (Thing thing : read(source)) {
      boolean selected = (thing.ofTable || thing.isRelation()) && selection.includes(thing.name);
      TableName place = selected ? draft.relocation.of(thing.name) : selection.place(thing.name);
      boolean servesWhereItIs =
          !thing.ofTable
              && !thing.isRelation()
              && present.contains(thing.at(thing.name, draft.relocation));
      if (!(thing.ofTable ? selected : selection.covers(thing.name.schema()))
          || servesWhereItIs
          || present.contains(thing.at(place, draft.relocation))) {
        continue;
      }
      if (thing.kind.equals("grant")) {
        granted.add(thing.name);
      } else if (thing.ofTable) {
        draft.notCarriedOver.add((thing.kind + " " + thing.detail).strip() + " on " + thing.name);
      } else {
        draft.notCarriedOver.add(
            (selected ? "definition of " : "") + thing.kind + " " + thing.name + thing.detail);
      }
    }
    if (!granted.isEmpty()) {
      draft.notCarriedOver.add(
          "grants on " + granted.size() + (granted.size() == 1 ? " table" : " tables"));
    }
    Set<TableName> withPolicies =
        present.stream()
            .filter(thing -> thing.kind.equals("policy"))
            .map(Thing::name)
            .collect(toSet());
    for (Relation table : draft.source.tables()) {
      if (table.rowSecurity() && !withPolicies.contains(draft.relocation.of(table.name()))) {
        draft.notCarriedOver.add(
            "access to the rows of " + table.name() + ", which has row security");
      }
    }
  }

  private static List<Thing> read(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        QUERY,
        row ->
            new Thing(
                row.getString("kind"),
                new TableName(row.getString("nspname"), row.getString("name")),
                row.getString("detail"),
                row.getBoolean("of_table")));
  }
}
