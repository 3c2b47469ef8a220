package dev.waybill.connectors.postgres;

import static java.util.stream.Collectors.joining;

import dev.waybill.connectors.Failure;
import dev.waybill.connectors.Step;
import dev.waybill.connectors.jdbc.Connections;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.load.PendingStep;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The table {@code steps}: schema changes that are promised but not yet made. */
final class Steps {
  private static final String RESET_PATH = "\n;" + SessionSettings.PINNED_PATH;

  private final Connections connections;

  Steps(Connections connections) {
    this.connections = connections;
  }

  static void store(Connection connection, String run, List<Step> steps) throws SQLException {
    JsonRows rows = new JsonRows("steps", "generation, phase, table_schema, table_name, what, sql");
    for (Step step : steps) {
      rows.add(
          run, step.phase(), step.table().schema(), step.table().name(), step.what(), step.sql());
    }
    rows.insert(connection);
  }

  static void execute(Connection connection, List<Step> steps) throws SQLException {
    Jdbc.execute(
        connection,
        steps.stream()
            .map(step -> step.sql().contains("search_path") ? step.sql() + RESET_PATH : step.sql())
            .collect(joining("\n;")));
  }

  /** The steps that any run has left. */
  static List<Step> promised(Connection connection) throws SQLException {
    return Jdbc.list(
        connection,
        "select table_schema, table_name, id, phase, what, sql, 0 from waybill.steps",
        row -> pendingStep(row).step());
  }

  List<PendingStep> pending(String generation, Step.Phase... phases) {
    String query =
        """
        select table_schema, table_name, id, phase, what, sql, coalesce(pg_relation_size(%s), 0)
        from waybill.steps, array_position(?::text[], phase) as position
        where generation = ? and position is not null order by position, id
        """
            .formatted(Ledger.TABLE_OID);
    String[] names = Arrays.stream(phases).map(Enum::name).toArray(String[]::new);
    return connections.call(
        connection -> Jdbc.list(connection, query, Steps::pendingStep, names, generation));
  }

  private static PendingStep pendingStep(ResultSet row) throws SQLException {
    Step.Phase phase = Step.Phase.valueOf(row.getString(4));
    Step step = new Step(phase, Catalog.name(row), row.getString(5), row.getString(6));
    return new PendingStep(row.getLong(3), step, row.getLong(7));
  }

  void run(String generation, List<PendingStep> steps) {
    try {
      connections.run(connection -> strikeAndExecute(connection, generation, steps));
    } catch (Failure failure) {
      if (steps.size() == 1 || failure.mayPass() || !blamesStep(failure)) {
        throw explain(failure, steps.get(0).step());
      }
      steps.forEach(step -> run(generation, List.of(step)));
    }
  }

  private static boolean blamesStep(Failure failure) {
    return failure.getCause() instanceof SQLException cause && !Errors.state(cause).equals("55P03");
  }

  private static Failure explain(Failure failure, Step step) {
    String activity = "make the " + step.title();
    if (failure.getCause() instanceof SQLException cause && Errors.blamesRow(cause)) {
      return new Failure(
          "Could not %s: %s.\nIts definition stays saved. Fix those rows, in the source if they came from there."
              .formatted(activity, Errors.words(cause)),
          Failure.Cause.BAD_ROW,
          cause);
    }
    return failure.during(activity);
  }

  /** The delete waits for any other attempt at the same step, and finds nothing if that commits. */
  private static void strikeAndExecute(
      Connection connection, String generation, List<PendingStep> steps) throws SQLException {
    Set<Long> due =
        Set.copyOf(
            Jdbc.list(
                connection,
                "delete from waybill.steps where id = any(?) and generation = ? returning id",
                row -> row.getLong(1),
                steps.stream().mapToLong(PendingStep::id).toArray(),
                generation));
    Jdbc.execute(connection, "set local synchronous_commit = off");
    execute(
        connection,
        steps.stream().filter(step -> due.contains(step.id())).map(PendingStep::step).toList());
  }
}
