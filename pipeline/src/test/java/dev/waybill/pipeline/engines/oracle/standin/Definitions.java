package dev.waybill.pipeline.engines.oracle.standin;

import dev.waybill.connectors.TableName;
import dev.waybill.pipeline.engines.oracle.standin.Heap.Attribute;
import dev.waybill.pipeline.engines.oracle.standin.Heap.Constraint;
import dev.waybill.pipeline.engines.oracle.standin.Heap.Version;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** The statements that commit. */
record Definitions(Call call) {
  void run() {
    Tokens sql = call.sql();
    String verb =
        sql.oneOf(
            "CREATE TABLE",
            "CREATE GLOBAL TEMPORARY TABLE",
            "CREATE VIEW",
            "CREATE MATERIALIZED VIEW LOG ON",
            "CREATE MATERIALIZED VIEW",
            "CREATE INDEX",
            "CREATE UNIQUE INDEX",
            "CREATE SEQUENCE",
            "CREATE TRIGGER",
            "CREATE USER",
            "CREATE BIGFILE TABLESPACE",
            "ALTER TABLE",
            "ALTER TRIGGER",
            "ALTER SEQUENCE",
            "TRUNCATE TABLE",
            "DROP TABLE",
            "COMMENT ON TABLE",
            "GRANT",
            "REVOKE",
            "BEGIN");
    switch (verb) {
      case "CREATE TABLE",
          "CREATE GLOBAL TEMPORARY TABLE",
          "CREATE VIEW",
          "CREATE MATERIALIZED VIEW" ->
          create(verb);
      case "CREATE MATERIALIZED VIEW LOG ON" -> {
        Heap log =
            new Heap(
                new TableName(call.user(), "MLOG$_" + locked("ALTER").name.name()),
                ++server().lastId);
        log.log = true;
        new NewTable(call.stored("(snaptime$$ date)", call.user()), log).parse();
        server().tables.put(log.name, log);
      }
      case "CREATE INDEX", "CREATE UNIQUE INDEX" -> {
        String name = sql.qualified(call.user()).name();
        sql.expect("ON");
        new Keys(call, locked("INDEX")).index(name, verb.contains("UNIQUE"), 1452);
      }
      case "CREATE SEQUENCE" ->
          server()
              .sequences
              .put(newName("SEQUENCE"), new Counter(++server().lastId).configure(sql));
      case "ALTER SEQUENCE" -> {
        Counter sequence = server().sequences.get(sql.qualified(call.user()));
        sql.require(server().version >= 18 && sql.accept("RESTART"));
        sequence.configure(sql);
      }
      case "CREATE TRIGGER" -> createTrigger();
      case "ALTER TRIGGER" -> {
        String name = sql.qualified(call.user()).name();
        server().tables.values().stream()
            .flatMap(table -> table.triggers.stream())
            .filter(trigger -> trigger.name().equals(name))
            .findFirst()
            .orElseThrow(() -> new Ora(4080, "trigger does not exist"))
            .enabled()
            .set(sql.oneOf("ENABLE", "DISABLE").equals("ENABLE"));
      }
      case "ALTER TABLE" -> alter(locked("ALTER"));
      case "TRUNCATE TABLE" -> renew(unreferenced(2266));
      case "DROP TABLE" -> server().tables.remove(unreferenced(2449).name);
      case "COMMENT ON TABLE" -> {
        Heap table = locked("COMMENT");
        sql.expect("IS");
        table.comment = sql.text();
      }
      case "BEGIN" -> new Procedures(call).run();
      default -> administer(verb);
    }
  }

  private Instance server() {
    return call.server();
  }

  private TableName newName(String sort) {
    TableName name = call.sql().qualified(call.user());
    Ora.unless(
        call.session()
            .user
            .has(name.schema().equals(call.user()) ? "CREATE " + sort : "CREATE ANY " + sort),
        1031,
        "insufficient privileges");
    Ora.unless(
        !server().tables.containsKey(name) && !server().sequences.containsKey(name),
        955,
        "name is already used by an existing object");
    return name;
  }

  private void create(String verb) {
    Tokens sql = call.sql();
    Heap table =
        new Heap(newName(verb.replaceFirst("CREATE (GLOBAL TEMPORARY )?", "")), ++server().lastId);
    table.temporary = verb.contains("TEMPORARY");
    table.defined = server().clock.peek();
    if (verb.endsWith("VIEW")) {
      table.materialized = verb.contains("MATERIALIZED");
      new NewTable(call, table).asQuery();
    } else {
      new NewTable(call, table).parse();
    }
    sql.require(sql.peek().isEmpty());
    server().tables.put(table.name, table);
  }

  /** DDL waits for the transactions that have changed the table. */
  private Heap locked(String privilege) {
    Heap table = call.table(privilege);
    table.versions.forEach(version -> version.await(call.session()));
    table.defined = server().clock.peek();
    return table;
  }

  private Heap unreferenced(int error) {
    Heap table = locked("DROP");
    Ora.unless(
        new Storage(call, table).referrers().stream().allMatch(key -> key.table == table),
        error,
        "unique/primary keys in table referenced by enabled foreign keys");
    return table;
  }

  /** New segments, with no rows and no past. */
  private void renew(Heap table) {
    table.segments.replaceAll(segment -> segment.renewed(++server().lastId));
    table.versions.clear();
    table.indexes.forEach(index -> index.entries().clear());
  }

  private void alter(Heap table) {
    Tokens sql = call.sql();
    String change =
        sql.oneOf("ADD", "DISABLE", "ENABLE VALIDATE", "ENABLE NOVALIDATE", "MODIFY", "MOVE");
    switch (change) {
      case "ADD" -> new Keys(call, table).constraint(null);
      case "MODIFY" -> {
        sql.expect("(");
        Attribute column = table.column(sql.name());
        Ora.unless(
            column.identity != null, 30673, "column to be modified is not an identity column");
        new NewTable(call, table).identity(column);
        sql.expect(")");
      }
      case "MOVE" -> {
        Storage storage = new Storage(call, table);
        List<Version> rows = storage.rows();
        renew(table);
        rows.forEach(row -> storage.insert(row.values.clone()));
      }
      default -> {
        sql.expect("CONSTRAINT");
        String name = sql.name();
        Constraint constraint =
            table.constraints.stream()
                .filter(each -> each.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new Ora(2431, "no such constraint"));
        if (change.equals("DISABLE")) {
          constraint.enabled = constraint.validated = false;
        } else {
          new Keys(call, table).enable(constraint, change.equals("ENABLE VALIDATE"));
        }
      }
    }
  }

  private void createTrigger() {
    Tokens sql = call.sql();
    String name = sql.name();
    sql.expect("BEFORE INSERT ON");
    Heap table = locked("TRIGGER");
    sql.expect("FOR EACH ROW BEGIN : NEW .");
    int column = table.position(sql.name());
    sql.expect(":=");
    table.triggers.add(
        new Heap.Trigger(name, column, Expressions.over(call).value(), new AtomicBoolean(true)));
    sql.expect("; END ;");
  }

  private void administer(String verb) {
    Tokens sql = call.sql();
    Ora.unless(call.session().user.isOracles(), 1031, "insufficient privileges");
    if (verb.equals("CREATE USER")) {
      String name = sql.name();
      sql.expect("IDENTIFIED BY");
      server()
          .accounts
          .put(
              name,
              new Account(
                  name,
                  sql.next(),
                  server().created.plusMinutes(server().accounts.size()),
                  new HashSet<>()));
    } else if (verb.startsWith("CREATE")) {
      server().bigfiles.add(sql.name());
    } else {
      List<String> privileges =
          sql.list(
              () -> sql.textOf(() -> sql.skipTo(",", "ON", "TO", "FROM")).toUpperCase(Locale.ROOT));
      String object = sql.accept("ON") ? " ON " + sql.qualified("") : "";
      sql.expect(verb.equals("GRANT") ? "TO" : "FROM");
      Set<String> held = server().accounts.get(sql.name()).privileges();
      privileges.stream()
          .map(privilege -> privilege + object)
          .forEach(verb.equals("GRANT") ? held::add : held::remove);
    }
  }
}
