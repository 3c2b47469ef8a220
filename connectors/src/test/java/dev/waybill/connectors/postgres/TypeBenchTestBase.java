package dev.waybill.connectors.postgres;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** Gives each test the one bench, empty. */
public abstract class TypeBenchTestBase {
  protected static TypeBench bench;

  @BeforeAll
  static void open() throws SQLException {
    if (bench == null) {
      bench = new TypeBench();
    }
  }

  @AfterEach
  void reset() throws SQLException {
    bench.reset();
  }
}
