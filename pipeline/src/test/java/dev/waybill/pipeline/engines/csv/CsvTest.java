package dev.waybill.pipeline.engines.csv;

import static dev.waybill.pipeline.engines.Runs.SMALL_CHUNKS;
import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.different;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.run;
import static dev.waybill.pipeline.engines.Runs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.connectors.load.ChunkRows;
import dev.waybill.connectors.load.ChunkWriter;
import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.Planned;
import dev.waybill.pipeline.engines.Runs;
import dev.waybill.pipeline.engines.StoreContract;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The contract, and what only files need as a target. */
class CsvTest extends StoreContract<CsvFolder> {
  @TempDir Path temporary;

  @Override
  protected CsvFolder newStore() {
    return new CsvFolder(temporary.resolve("out"), TestServer.second().newDatabase());
  }

  @Override
  protected boolean hasBegun(CsvFolder store) {
    File[] loads = store.path().resolve(".waybill/loads").toFile().listFiles();
    return loads != null && Stream.of(loads).anyMatch(load -> new File(load, "1").exists());
  }

  @Test
  void postgresReadsWhatIsWrittenAndNoRowOfNullsIsLost() {
    String tables =
        """
        create table lone (v text); create table "../up/x" (v int);
        create table wide ("2024" text, "a;""b"" " float8, list int[], span interval, doc json);
        """;
    postgres.run(
        tables
            + """
            insert into lone values (null), (''), ('\\.'), ('a;b'), (E'x\\ry\\nz'), ('=1+1'), (null);
            insert into wide values (null, null, null, null, null), (' ', 1e-7, '{1,NULL}', '-1 day 2s', '{"a":  1}'),
              ('"', 0.1 + 0.2::float8, '{}', '1 mon', 'null');
            insert into wide select g, (-1.01::float8) ^ g from generate_series(-1500, 2000) g
            """);
    CsvFolder store = newStore();
    TestDatabase byCopy = TestServer.second().newDatabase().run(tables);
    TestDatabase back = TestServer.second().newDatabase().run(tables);

    copy(postgres.url(), store.url() + "?wide.compress=gzip", SMALL_CHUNKS);
    copy(store.url(), back.url());
    store.copyInto(byCopy, "lone", "lone.csv");
    store.copyInto(byCopy, "wide", "wide.csv.gz");

    assertThat(store.files()).containsExactly("%2E.%2Fup%2Fx.csv", "lone.csv", "wide.csv.gz");
    assertThat(store.text("lone.csv"))
        .isEqualTo("v\r\n\r\n\"\"\r\n\"\\.\"\r\n\"a;b\"\r\n\"x\ry\nz\"\r\n=1+1\r\n\r\n");
    for (String table : List.of("lone", "wide")) {
      assertThat(byCopy.contents(table)).isEqualTo(postgres.contents(table));
      assertThat(back.contents(table)).isEqualTo(postgres.contents(table));
    }
  }

  @Test
  void betweenFoldersNoValueIsRespelled() {
    CsvFolder source =
        new CsvFolder(temporary.resolve("in"), postgres)
            .with("t.csv", "a;b\nTRUE;2024-01-01T10:00\n");
    CsvFolder store = newStore();

    copy(source.url(), store.url());

    assertThat(store.text("t.csv")).isEqualTo("a,b\r\nTRUE,2024-01-01T10:00\r\n");
  }

  @Test
  void anAppendKeepsAFilesBytesColumnsAndLineEnds() {
    postgres.run("create table t (id int, v text); insert into t values (2, 'b')");
    CsvFolder store = newStore().with("t.csv", "V,extra,id\n\"a\",x,1");

    copy(postgres.url(), store.url(), "--if-exists=append");
    Cli.run("forget", "--finished", store.url());

    refused(
        run("repair", postgres.url(), store.url(), "--apply"),
        "columns that the source does not fill");
    assertThat(store.text("t.csv")).isEqualTo("V,extra,id\n\"a\",x,1\nb,,2\n");
  }

  @Test
  void aFileAppearsOnlyWholeAndAPublishedOneIsKeptByTheNextRun() {
    postgres.run(NUMBERS);
    CsvFolder store = newStore().with("t.csv", "id,v\n");
    try (Planned planned = Planned.of(postgres.url(), store.url())) {
      planned.prepare();
      ChunkWriter.write(planned.plan().chunks().stream().map(ChunkRows::described).toList());
      assertThat(store.text("t.csv")).isEqualTo("id,v\n");
      planned.plan().target().database().target().landed();
    }
    assertThat(Cli.run("status", store.url()).out()).contains("interrupted");

    assertThat(table(copy(postgres.url(), store.url(), SMALL_CHUNKS), "t").path("copied").asLong())
        .isZero();
    assertSameRows(store, "t", "id", "v");
    assertThat(store.path().resolve(".waybill/loads")).isEmptyDirectory();
  }

  @Test
  void oneRunWritesAtATimeAndAForgottenOneCanLandNothing() {
    postgres.run(NUMBERS);
    CsvFolder store = newStore();
    try (Planned planned = Planned.of(postgres.url(), store.url())) {
      List<ChunkRows> chunks = planned.plan().chunks().stream().map(ChunkRows::described).toList();
      planned.prepare();
      ChunkWriter.write(chunks.subList(0, 1));
      assertThat(Cli.run("forget", store.url()).out()).contains("Forgot run");
      assertThatThrownBy(() -> ChunkWriter.write(chunks)).hasMessageContaining("taken over");

      planned.plan().target().database().target().reserve(List.of());
      refused(run("copy", postgres.url(), store.url()), "Another run");
    }
    assertThat(store.files()).isEmpty();
  }

  @Test
  void aFileThatAppearsDuringTheRunIsNotOverwritten() {
    postgres.run("create table t (id int)");
    CsvFolder store = newStore();
    try (Planned planned = Planned.of(postgres.url(), store.url())) {
      planned.prepare();
      ChunkWriter.write(planned.plan().chunks().stream().map(ChunkRows::described).toList());
      store.with("t.csv", "mine\n");

      assertThatThrownBy(planned.plan().target().database().target()::landed)
          .hasMessageContaining("t.csv was changed");
    }
    assertThat(store.text("t.csv")).isEqualTo("mine\n");
  }

  @Test
  void aRowThatIsNoTextIsSetAsideAndStillCountsInTheProof() throws SQLException {
    String source = "sqlite:" + temporary.resolve("source.db");
    try (Connection connection = DriverManager.getConnection("jdbc:" + source)) {
      connection
          .createStatement()
          .executeUpdate(
              "create table t (id integer primary key, v text); insert into t values (1, 'a'), (2, cast(x'ff' as text))");
    }
    CsvFolder store = newStore();

    Runs.failed(run("copy", source, store.url()), "id=2", "--max-rejects");
    assertThat(store.files()).isEmpty();
    for (int time = 0; time < 2; time++) {
      Cli.Result result = run("copy", source, store.url(), "--max-rejects=1");
      assertThat(result.status()).as("%s", result).isEqualTo(1);
      assertThat(table(result, "t").path("rejected").asInt()).isEqualTo(1);
      assertThat(table(result, "t").path("onlySource").asInt()).isZero();
    }
    assertThat(store.text("t.csv")).isEqualTo("id,v\r\n1,a\r\n");
  }

  @Test
  void whatFilesCannotDoIsRefused() {
    postgres.run("create table t (id int, v text); insert into t values (1, 'a')");
    CsvFolder store = newStore().with("t.csv", "id;v\n1;b\n");

    refused(run("copy", postgres.url(), store.url(), "--if-exists=replace"), "another form");
    refused(run("copy", postgres.url(), store.url() + "/new?separator=tab"), "one form");
    refused(run("copy", postgres.url(), store.url() + "/new.csv"), "needs a folder");
    refused(
        run("verify", postgres.url(), store.url(), "--check=count", "--check-where=id > 0"),
        "cannot run SQL");
    different(run("verify", postgres.url(), store.url()));
    assertThat(store.text("t.csv")).isEqualTo("id;v\n1;b\n");
  }
}
