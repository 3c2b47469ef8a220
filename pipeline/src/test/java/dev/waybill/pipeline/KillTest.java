package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KillTest extends CopyTestBase {
  private static final long SEED = 20_240_331;

  @ParameterizedTest
  @EnumSource
  void theSameCommandFinishesARunThatWasKilledWhileTheSourceWasWritten(Phase phase)
      throws SQLException {
    source.run(Shop.SCHEMA + Shop.ROWS + Phase.NEW_TABLES);
    target.run(Shop.SCHEMA);
    String[] command = Cli.command("copy", source, target, "--chunk-size=4kB", "--jobs=2");
    AtomicBoolean writing = new AtomicBoolean(true);
    try (Gate gate = new Gate(target)) {
      phase.prepare(gate);
      var writer =
          CompletableFuture.runAsync(
              () -> write(new Random(SEED + phase.name().hashCode()), writing));
      try {
        phase.kill(gate, target, command);
      } finally {
        writing.set(false);
      }
      writer.join();

      Cli.Result resumed = Cli.run(command);

      assertCopied(resumed, "customer", "orders", "audit", "notes", "parcel", "van");
      assertThat(resumed.json().path("notCarriedOver")).isEmpty();
    }
    target.run("alter table orders drop constraint if exists gate");
    assertThat(definitions(target)).isEqualTo(definitions(source));
    assertThat(target.value("select nextval('orders_id_seq') > max(id) from orders"))
        .isEqualTo("t");
    assertThat(target.rows("table waybill.steps")).isEmpty();
  }

  /** Leaves some tables alone, so that a resumed run both keeps and reloads. */
  private void write(Random random, AtomicBoolean writing) {
    while (writing.get()) {
      int id = 501 + random.nextInt(2000);
      source.run(
          switch (random.nextInt(3)) {
            case 0 -> "update orders set total = total + 1 where id = " + id;
            case 1 -> "delete from orders where id = " + id;
            default -> "insert into orders (customer, total) values (1, " + id + ")";
          });
    }
  }
}
