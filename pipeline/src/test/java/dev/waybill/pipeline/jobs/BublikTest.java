package dev.waybill.pipeline.jobs;

import static dev.waybill.pipeline.engines.Runs.different;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.verified;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.pipeline.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BublikTest extends MappingTestBase {
  private static final String PETS =
      """
      create type mood as enum ('calm', 'wild');
      create table kinds as select n as id, 'kind ' || n as name from generate_series(0, 2) n;
      create table "Pets" (id int primary key, "Order" text, kind int, seen timestamp, born timestamp, mood mood, private text);
      insert into "Pets" select n, 'o' || n, n % 3, '2024-07-01 12:00', '2020-02-03 04:05', 'calm', 'x' from generate_series(1, 3000) n;
      analyze "Pets";
      """;
  private static final String ANIMALS =
      "create table animals (id bigint primary key, rank text, kind text, loud text, seen timestamptz, born date, mood mood, temper mood, private text default 'own')";
  private static final String MAPPING =
      """
      [{
        "fromSchemaName": "PUBLIC", "fromTableName": "\\"Pets\\"", "toSchemaName": "Public", "toTableName": "ANIMALS",
        "fromTableAlias": "p", "fromTableAdds": "join kinds k on k.id = p.kind",
        "fetchHintClause": "/*+ SeqScan(p) */", "fetchWhereClause": "p.id <= 2000",
        "fromTaskName": "PETS_TASK", "fromTaskWhereClause": " 1 = 1 ", "tryCharIfAny": ["mood", "temper"],
        "columnToColumn": {"p.ID": "id", "\\"Order\\"": "RANK", "k.name": "kind", "seen": "seen", "born": "born", "mood": "mood"},
        "expressionToColumn": {"(select upper(k.name)) AS loud": "loud", "'wild' as \\"t\\"": "temper"}
      }]
      """;
  private static final String SUMMARY =
      "select count(*), bool_and(rank = 'o' || id and kind = 'kind ' || id % 3 and loud = upper(kind) and born = '2020-02-03'"
          + " and mood = 'calm' and temper = 'wild' and private = 'own') from animals where id > 0";

  private String config(TestDatabase to, String more) {
    String properties = "  url: jdbc:postgresql://127.0.0.1:%d/%s%s\n  user: %s\n";
    return file(
        "config.yaml",
        "threadCount: 2\ninitPGChunks: true\n"
            + more
            + "fromProperties:\n"
            + properties.formatted(
                source.port(), source.name(), "?options=-c%20enable_indexscan=off", source.user())
            + "  connectTimeout: 9\ntoProperties:\n"
            + properties.formatted(to.port(), to.name(), "", to.user()));
  }

  private Cli.Result bublik(String config, String mapping, String... flags) {
    return Cli.run(
        Stream.concat(
                Stream.of("run", "--json", "-c", config, "-m", file("mapping.json", mapping)),
                Stream.of(flags))
            .toArray(String[]::new));
  }

  @Test
  void everyKeyRunsWithinOneDatabaseAndAddsToItsRows() {
    source.run(PETS + ANIMALS + "; insert into animals (id) values (-1)");
    Cli.Result plan = bublik(config(source, "copyPGChunks: false\n"), MAPPING);
    assertThat(plan.status()).as("%s", plan).isZero();
    assertThat(source.value("select count(*), to_regnamespace('waybill') is null from animals"))
        .isEqualTo("1|t");

    Cli.Result result =
        verified(bublik(config(source, "copyPGChunks: true\n"), MAPPING, "-k", "500"));

    assertThat(result.json().path("tables")).hasSize(1);
    assertThat(result.out()).contains("As in bublik", "2,000 values cut to the day");
    assertThat(source.value(SUMMARY)).isEqualTo("2000|t");
    assertThat(
            source.value(
                "select count(*) from animals where id = -1 or seen = timestamp '2024-07-01 12:00' at time zone '"
                    + java.time.ZoneId.systemDefault()
                    + "'"))
        .isEqualTo("2001");
    assertThat(
            source.rows(
                "select task_name, status, count(*), min(start_page), sum(rows) from waybill.ctid_chunks group by 1, 2"))
        .containsExactly("PETS_TASK|PROCESSED|6|0|2000");
  }

  @Test
  void anImportedFileRunsTheSameAndTakesNoOtherTable() {
    source.run(PETS + ANIMALS + "; insert into animals (id) values (7); create sequence free");
    target.run("create type mood as enum ('wild', 'calm');" + ANIMALS);
    String job = folder.resolve("job.yaml").toString();
    String[] command = {
      "import", "-c", config(target, ""), "-m", file("mapping.json", MAPPING), "-o", job
    };
    assertThat(Cli.run(command).status()).isZero();
    assertThat(Cli.run(command).err()).contains("exists already");

    verified(Cli.run("run", job, "--json"));

    assertThat(target.value(SUMMARY)).isEqualTo("2000|t");
    assertThat(
            target.rows(
                "select relname from pg_class where relnamespace = 'public'::regnamespace and relkind <> 'i'"))
        .containsExactly("animals");
    target.run("drop view waybill.ctid_chunks");
    verified(Cli.run("run", job, "--json"));
    assertThat(
            target.value(
                "select sum(rows), (select count(*) from animals) from waybill.ctid_chunks"))
        .isEqualTo("2000|2000");
  }

  @Test
  void chosenChunksNarrowTheCopyAndNotTheProof() {
    source.run(PETS);
    target.run("create table names (name text)");
    String config = config(target, "");
    String mapping =
        """
        [{"fromTableName": "pets", "toTableName": "names", "expressionToColumn": {"'n' || id as name": "name"},
          "fromTaskName": "T", "fromTaskWhereClause": "%s"}]
        """;
    refused(
        bublik(config, mapping.formatted("start_rowid is null")),
        "mapping.json, line 2",
        "start_rowid");
    refused(bublik(config, mapping, "-s"), "-s", "copyPGChunks: false");
    refused(bublik(config, mapping, "-i", "tables.json", "-o", "out.json"), "waybill init");

    Cli.Result none = different(bublik(config, mapping.formatted("chunk_id < 0"), "-k", "500"));
    assertThat(none.json().at("/tables/0/onlySource").asInt()).isEqualTo(3000);
    Cli.Result result =
        different(
            bublik(
                config,
                mapping.formatted("task_name = 'T' and start_page = 0"),
                "-k",
                "500",
                "--if-exists=replace"));

    int copied = Integer.parseInt(target.value("select count(*) from names"));
    assertThat(copied).isBetween(300, 700);
    assertThat(result.json().at("/tables/0/onlySource").asInt()).isEqualTo(3000 - copied);
  }

  @Test
  void initListsTheTablesOfAJobThatRuns() throws IOException {
    source.run(PETS + "create table \"it's. odd\" as select 1 as n");
    Path job = folder.resolve("waybill.yaml");
    String[] command = {"init", source.url(), target.url(), "-o", job.toString()};
    assertThat(Cli.run(command).status()).isZero();
    assertThat(Cli.run(command).err()).contains("exists already");
    assertThat(Files.readString(job)).contains("  public.Pets:\n", "  public.kinds:\n");

    assertThat(verified(Cli.run("run", job.toString(), "--json")).json().path("tables")).hasSize(3);

    assertTargetIs("\"Pets\"", "table \"Pets\"");
    assertThat(
            Cli.run("init", source.url(), "oracle://app:hunter2@new-host/shop", "-o", job + "2")
                .err())
        .contains("TARGET_PASSWORD");
    assertThat(Path.of(job + "2")).content(UTF_8).doesNotContain("hunter2");
  }
}
