package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Database;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.load.SchemaPlan;
import dev.waybill.connectors.postgres.schema.Sequences;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Advances sequences and refreshes materialized views, once all rows are in place. */
record AfterLoad(Sequences sequences, List<TableName> views) implements SchemaPlan.Completion {
  // The driver replaces the session's default zone with the JVM's. Only some roles may read the
  // server's configuration; for the others, initdb gave log_timezone the same value.
  private static final String USUAL_ZONE =
      """
      select set_config('timezone', coalesce(
        (select substr(s, length('TimeZone=') + 1) from pg_db_role_setting, unnest(setconfig) s
         where s ilike 'timezone=%%'
           and setrole in (0, (select oid from pg_roles where rolname = session_user))
           and setdatabase in (0, (select oid from pg_database where datname = current_database()))
         order by setrole desc, setdatabase desc limit 1),
        %s, current_setting('log_timezone')), true)
      """;
  private static final String CONFIGURED_ZONE =
      "(select setting from pg_show_all_file_settings() where name ilike 'timezone' order by seqno desc limit 1)";

  @Override
  public void run(Database target) {
    ((PostgresDatabase) target).connections().run(this::complete);
  }

  private void complete(Connection connection) throws SQLException {
    sequences.advance(connection);
    if (views.isEmpty()) {
      return;
    }
    // A view's query gives what it would in the role's own session.
    String allowed = "select has_function_privilege('pg_show_all_file_settings()', 'execute')";
    Jdbc.execute(
        connection,
        USUAL_ZONE.formatted(
            Jdbc.one(connection, allowed, row -> row.getBoolean(1)) ? CONFIGURED_ZONE : "null"));
    Jdbc.execute(connection, SessionSettings.USERS_PATH);
    for (TableName view : views) {
      Jdbc.execute(connection, "refresh materialized view " + Sql.quote(view));
    }
  }
}
