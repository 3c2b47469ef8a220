package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.quote;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * A user's trigger that is enabled.
 *
 * @param state its {@code tgenabled}
 * @param switchable whether the role may disable it
 */
record Trigger(TableName table, String name, char state, boolean switchable) {
  // A partitioned table's row triggers fire only as their copies on the partitions. Before
  // PostgreSQL 15 those copies are marked internal, and only a superuser may switch them.
  private static final String QUERY =
      """
      select n.nspname, c.relname, t.tgname, t.tgenabled, pg_has_role(c.relowner, 'usage')
        and (not t.tgisinternal or current_setting('is_superuser')::bool) as switchable
      from pg_trigger t
      join pg_class c on c.oid = t.tgrelid
      join pg_namespace n on n.oid = c.relnamespace
      where t.tgrelid in (select unnest(?::oid[])) and t.tgenabled <> 'D'
        and c.relkind <> 'v' and not (c.relkind = 'p' and t.tgtype & 1 = 1)
        and (t.tgconstraint = 0
          or (select contype from pg_constraint where oid = t.tgconstraint) = 't')
      order by 1, 2, 3
      """;

  static List<Trigger> read(Connection connection, long[] tables) throws SQLException {
    return Jdbc.list(
        connection,
        QUERY,
        row ->
            new Trigger(
                new TableName(row.getString("nspname"), row.getString("relname")),
                row.getString("tgname"),
                row.getString("tgenabled").charAt(0),
                row.getBoolean("switchable")),
        (Object) tables);
  }

  boolean firesOnlyOnReplicas() {
    return state == 'R';
  }

  Script disable() {
    return new Script().alter(table, "disable trigger " + quote(name));
  }

  List<Step> enable() {
    String when =
        switch (state) {
          case 'A' -> "always ";
          case 'R' -> "replica ";
          default -> "";
        };
    return new Script()
        .alter(table, "enable " + when + "trigger " + quote(name))
        .steps(Phase.LAST, table, "trigger " + name);
  }
}
