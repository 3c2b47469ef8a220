package dev.waybill.pipeline.verify;

import static dev.waybill.pipeline.verify.Results.counts;
import static dev.waybill.pipeline.verify.Results.expect;
import static dev.waybill.pipeline.verify.Results.refused;
import static dev.waybill.pipeline.verify.Results.samples;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.pipeline.Cli;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatasetsTest {
  @Test
  void aQueryFileWithAnotherEndingIsNotPassedOver(@TempDir Path queries) throws IOException {
    for (String name : List.of("a-source.sql", "a-target.sql", "a-source.sql.bak", "notes.txt")) {
      Files.writeString(queries.resolve(name), "select 1 MigrationKey");
    }
    Pair empty = Pair.of("select");
    expect("verified", empty.verify("--datasets", queries.toString()));

    Files.writeString(queries.resolve("b-source.sql.txt"), "select 2");

    refused(empty.verify("--datasets", queries.toString()), "b-source.sql.txt must end in .sql");
  }

  private static final Pair PAIR =
      Pair.of(
              "create table t as select id, id % 2 kind, 'é' || id as name from generate_series(1, 4) id")
          .inTarget("update t set name = 'other' where id = 3");

  @TempDir Path folder;

  @Test
  void comparesEachPairOfFilesInAFolder() throws IOException {
    String keyed = "\uFEFFselect id as MigrationKey, name, 'é' e\r\nfrom t; -- all of it\r\n";
    write("keyed", keyed, UTF_8, UTF_16LE);
    write(
        "totals",
        "select kind as \"MigrationKey\", count(*), sum(id) from t group by 1",
        UTF_8,
        UTF_8);
    write("twice", "\uFEFFselect id MigrationKey, kind v, name v from t", UTF_16BE, UTF_8);

    Cli.Result result = expect("different", PAIR.verify("--datasets", folder.toString()));

    assertThat(samples(result, "keyed")).containsExactly("changed {migrationkey:3} [name]");
    assertThat(counts(result, "totals")).containsExactly(2, 0, 0, 0, 0);
    assertThat(samples(result, "twice")).containsExactly("changed {migrationkey:3} [3:v]");
    Files.delete(folder.resolve("twice-target.sql"));
    refused(PAIR.verify("--datasets", folder.toString()), "lacks twice-target.sql");
  }

  private void write(String name, String query, Charset source, Charset target) throws IOException {
    Files.writeString(folder.resolve(name + "-source.sql"), query, source);
    Files.writeString(folder.resolve(name + "-target.sql"), query, target);
  }

  @Test
  void pairsColumnsByNameOrByPosition() throws IOException {
    String source = "@" + Files.writeString(folder.resolve("q.sql"), "select id, name from t;");

    Cli.Result named =
        PAIR.verify(
            "--source-query", source, "--target-query", "select name, id from t", "--key", "id");
    Cli.Result placed =
        PAIR.verify(
            "--source-query",
            source,
            "--target-query",
            "select id::int8 a, name b from t",
            "--key",
            "id",
            "--pair-by",
            "position");

    assertThat(samples(named, "query")).containsExactly("changed {id:3} [name]");
    assertThat(samples(placed, "query")).containsExactly("changed {id:3} [name]");
  }

  @Test
  void aQueryCannotWrite() {
    Pair pair =
        Pair.of(
            "create table t as select 1 id; create function wipe() returns int language sql as 'delete from t returning id'");

    for (String query :
        List.of(
            "delete from t returning id",
            "with gone as (delete from t returning id) table gone",
            "select 1; delete from t")) {
      refused(pair.verify("--source-query", query), "must be one SELECT");
    }
    assertThat(expect("failed", pair.verify("--source-query", "select wipe()")).err())
        .contains("read-only");
    assertThat(pair.source().rows("table t")).containsExactly("1");
    assertThat(pair.target().rows("table t")).containsExactly("1");
  }

  @Test
  void noRowsOnEitherSideIsNoPass() {
    refused(PAIR.verify("--source-query", "select id from t where false"), "nothing was compared");
  }

  @Test
  void aQueryIsNotComparedWithItself() {
    Pair same = new Pair(PAIR.source(), PAIR.source());

    refused(same.verify("--source-query", "table t"), "compared with itself");
    expect(
        "different",
        same.verify("--source-query", "table t", "--target-query", "select * from t where id > 1"));
  }

  @Test
  void queriesMayUseAnySyntaxAndAnyType() {
    String query =
        "select id MigrationKey, '{\"a\":1}'::jsonb ? 'a' has, '{fn %s;}' odd, null nothing, row(id, name) whole, array[name] list from t -- the end";

    assertThat(samples(expect("different", PAIR.verify("--source-query", query)), "query"))
        .containsExactly("changed {migrationkey:3} [whole,list]");
  }
}
