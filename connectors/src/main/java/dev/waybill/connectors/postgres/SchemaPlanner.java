package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.load.SchemaPlan;
import dev.waybill.connectors.load.SchemaRequest;
import dev.waybill.connectors.log.CheckResult;
import dev.waybill.connectors.postgres.schema.Blueprint;
import dev.waybill.connectors.postgres.schema.MaterializedViews;
import dev.waybill.connectors.postgres.schema.Sequences;
import dev.waybill.connectors.postgres.schema.SetAside;
import dev.waybill.options.Address;
import dev.waybill.options.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Works out every schema change of a copy from the two catalogs, and changes nothing. */
record SchemaPlanner(Connection source, Connection target, SchemaRequest request) {
  // Dropping a table's key locks the table, the index and the constraint.
  private static final int LOCKS_PER_TABLE = 3;

  SchemaPlan plan(Endpoint from, Endpoint to) throws SQLException {
    requireOrdinarySchema();
    // The proof locks every table and partition, and by then it is too late to refuse.
    LockTable.requireRoom(
        target,
        to,
        Math.max(request.all().size(), (long) LOCKS_PER_TABLE * request.loaded().size()));
    Blueprint.Scope scope = scope();
    Blueprint blueprint =
        Blueprint.draw(
            source,
            target,
            request.missing(),
            request.all(),
            request.toSchema(),
            scope,
            LogTables.obstacle(target, to).isEmpty() && LogTables.exist(target, to)
                ? Steps.promised(target)
                : List.of());
    SetAside setAside = SetAside.plan(target, request.loaded(), request.emptied());
    SetAside checks = UnenforcedChecks.plan(source, target, request);
    Sequences sequences = Sequences.plan(source, target, request.all(), request.toSchema(), scope);
    List<TableName> views =
        MaterializedViews.dependingOn(target, Set.copyOf(request.all().values()));
    LargeObjects largeObjects =
        LargeObjects.survey(source, target, request.all().keySet(), from.address());

    List<String> problems = new ArrayList<>(blueprint.problems());
    problems.addAll(setAside.problems());
    problems.addAll(sequences.problems());
    problems.addAll(largeObjects.problems());
    problems.addAll(WritePrivileges.lacking(target, "TRUNCATE", request.emptied()));
    if (!views.isEmpty()) {
      problems.addAll(MaterializedViews.problems(target, views));
    }
    if (!request.staged().isEmpty()) {
      problems.addAll(SetAside.forWriting(target, request.staged()).problems());
    }
    List<String> leftBehind = new ArrayList<>(blueprint.notCarriedOver());
    leftBehind.addAll(largeObjects.notCarriedOver());
    if (request.wholeDatabase()) {
      leftBehind.addAll(extensionTables());
      leftBehind.addAll(tablesAmongOurs());
    }
    return new SchemaPlan(
        setAside.removal() + checks.removal() + truncation(),
        Stream.concat(setAside.restoration().stream(), checks.restoration().stream()).toList(),
        blueprint.steps(),
        new AfterLoad(sequences, views),
        blueprint.madePlain(),
        problems,
        sequences.warnings(),
        leftBehind,
        pgDump("--schema-only", from.address()));
  }

  private void requireOrdinarySchema() {
    String schema = request.toSchema();
    if (schema != null
        && (schema.startsWith("pg_")
            || schema.equals("information_schema")
            || schema.equals("waybill"))) {
      throw new Refusal(
          "--to-schema "
              + schema
              + " is a name that the server or Waybill keeps for itself. Choose another.");
    }
  }

  private Blueprint.Scope scope() {
    return request.wholeDatabase() ? Blueprint.Scope.WHOLE_DATABASE : Blueprint.Scope.SOME_TABLES;
  }

  List<CheckResult> checkSequences() throws SQLException {
    Sequences sequences =
        Sequences.plan(source, target, request.all(), request.toSchema(), scope());
    Refusal.ifAny(sequences.warnings());
    return sequences.check(target);
  }

  static String pgDump(String flags, Address source) {
    return "pg_dump " + flags + " '" + source.toString().replace("'", "'\\''") + "'";
  }

  private String truncation() throws SQLException {
    return request.emptied().isEmpty()
        ? ""
        : "\n;truncate "
            + String.join(", ", Catalog.ownRows(target, List.copyOf(request.emptied())));
  }

  private List<String> extensionTables() throws SQLException {
    return Sql.list(
        source,
        "select format('rows of %s, a table of extension %s', t::regclass, extname) from pg_extension, unnest(extconfig) t",
        row -> row.getString(1));
  }

  /** The catalog leaves schema waybill out, and a source may have tables of its own there. */
  private List<String> tablesAmongOurs() throws SQLException {
    return Sql.list(
        source,
        """
            select format('table waybill.%s and its rows, as that schema is kept for the log tables', relname)
            from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where nspname = 'waybill' and relkind in ('r', 'p', 'm') and relname !~ '^stage_'
              and strpos(?, 'create table waybill.' || relname || ' (') = 0
            order by 1
            """,
        row -> row.getString(1),
        LogTables.script());
  }
}
