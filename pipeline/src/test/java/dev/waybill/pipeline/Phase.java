package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.connectors.postgres.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;

/** The places where a copy of {@link Shop} can be held, by the statement that marks each. */
enum Phase {
  PREPARING("drop (constraint|index)"),
  CREATING_TABLES("create table \"?public\"?.\"?parcel"),
  LOADING(""),
  INDEXING("index \"?large_orders\"? on"),
  VERIFYING("index \"?large_orders\"? on"),
  ADDING_KEYS("add constraint .* foreign key"),
  VALIDATING("validate constraint"),
  ENABLING_TRIGGERS("enable always trigger");

  /** Tables that the target lacks, tied to each other and to those that it has. */
  static final String NEW_TABLES =
      """
      create table parcel (id serial primary key, orders int references orders, van int);
      create table van (id int primary key, first_parcel int references parcel);
      alter table parcel add foreign key (van) references van;
      insert into van values (1); insert into parcel (orders, van) select id, 1 from orders where id <= 100;
      """;

  private final String statement;

  Phase(String statement) {
    this.statement = statement;
  }

  void prepare(Gate gate) {
    if (this == LOADING) {
      gate.atRow("orders", 3000);
    } else {
      gate.atStatement(statement);
    }
  }

  /** Starts the real process, and kills it in this phase. Its sessions stay stuck at the gate. */
  void kill(Gate gate, TestDatabase target, String... command) throws SQLException {
    try (CliProcess process = CliProcess.start(command);
        Connection blocker = target.begin()) {
      gate.awaitArrival();
      if (this == VERIFYING) {
        // It has no index, so the proof is the next to ask for it.
        Jdbc.execute(blocker, "lock public.notes");
        gate.open();
        Await.row(
            target, "select from pg_locks where relation = 'notes'::regclass and not granted");
      }
      assertThat(process.signal("KILL").status()).isEqualTo(137);
    }
    gate.admitNewcomers();
  }
}
