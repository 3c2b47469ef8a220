package dev.waybill.connectors.postgres.schema;

import static dev.waybill.connectors.postgres.Sql.literal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.waybill.connectors.Step;
import dev.waybill.connectors.Step.Phase;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Plays the part of a copy around the schema steps, and describes the outcome. */
final class Schemas {
  private Schemas() {}

  static String resource(String name) {
    try (InputStream in = Schemas.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> describe(TestDatabase database, String schema) {
    return database.rows(resource("describe.sql").replace(":schema", literal(schema)));
  }

  static TableName table(String name) {
    return new TableName("public", name);
  }

  static Set<TableName> tablesIn(TestDatabase database, String schema) {
    return database
        .rows(
            "select relname from pg_class where relkind in ('r', 'p', 'm') and relnamespace = "
                + literal(schema)
                + "::regnamespace")
        .stream()
        .map(name -> new TableName(schema, name))
        .collect(toSet());
  }

  static Map<TableName, TableName> sameNames(String... tables) {
    return Stream.of(tables).collect(toMap(Schemas::table, Schemas::table));
  }

  static Map<TableName, TableName> into(String schema, Set<TableName> tables) {
    return tables.stream()
        .collect(toMap(table -> table, table -> new TableName(schema, table.name())));
  }

  static Blueprint draw(
      TestDatabase source,
      TestDatabase target,
      Map<TableName, TableName> all,
      String toSchema,
      Blueprint.Scope scope)
      throws SQLException {
    try (Connection from = source.begin();
        Connection to = target.begin()) {
      Jdbc.execute(from, "set transaction read only");
      Relations existing = Relations.read(to);
      Map<TableName, TableName> missing = new HashMap<>(all);
      missing.values().removeIf(table -> existing.find(table).isPresent());
      return Blueprint.draw(from, to, missing, all, toSchema, scope, Remapping.NONE, List.of());
    }
  }

  /** Runs the steps, those of the parallel phases backwards, with a load in its proper place. */
  static void run(TestDatabase target, List<Step> steps, String load) throws SQLException {
    try (Connection connection = target.begin()) {
      for (Phase phase : Phase.values()) {
        List<Step> due =
            new ArrayList<>(steps.stream().filter(step -> step.phase() == phase).toList());
        if (Set.of(Phase.TABLES, Phase.INDEXES, Phase.VALIDATION).contains(phase)) {
          Collections.reverse(due);
        }
        for (Step step : due) {
          Jdbc.execute(connection, step.sql());
        }
        if (phase == Phase.TABLES) {
          Jdbc.execute(connection, load);
        }
      }
      connection.commit();
    }
  }

  /** A role that may create schemas, and objects in public. */
  static TestDatabase asPlainOwner(TestDatabase database) {
    TestDatabase owner = database.asNewRole("owner");
    database.run(
        "grant create on database %s to %2$s; grant create on schema public to %2$s"
            .formatted(database.name(), owner.user()));
    return owner;
  }
}
