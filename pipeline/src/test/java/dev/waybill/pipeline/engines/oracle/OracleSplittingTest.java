package dev.waybill.pipeline.engines.oracle;

import static dev.waybill.pipeline.engines.Runs.SMALL_CHUNKS;
import static dev.waybill.pipeline.engines.Runs.copy;
import static dev.waybill.pipeline.engines.Runs.refused;
import static dev.waybill.pipeline.engines.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.engines.Runs;
import dev.waybill.pipeline.engines.SqlStore;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OracleSplittingTest extends OracleTestBase {
  @ParameterizedTest
  @ValueSource(strings = {"DBA_EXTENTS", "a sample of blocks", "a walk over all rows"})
  void eachMethodReadsEachRowOnce(String method) {
    admin.run("create bigfile tablespace big");
    fill("plain", "");
    fill("big", "tablespace big");
    fill("parts", "partition by hash (id) partitions 3");
    fill(
        "subparts", "partition by hash (id) subpartition by hash (v) subpartitions 2 partitions 2");
    fill("keyed", "organization index");
    String[] tables = {"plain", "big", "parts", "subparts", "keyed"};
    boolean extents = method.equals("DBA_EXTENTS");
    SqlStore source = extents ? app : reader("select, flashback", tables);
    server.samplesNothing = method.contains("walk");
    server.standby = true;

    Cli.Result result = copy(source.url(), postgres.url(), PUBLIC, SMALL_CHUNKS);

    assertThat(texts(result, "notes"))
        .containsExactlyInAnyOrder(
            "Split APP.KEYED by key, being index-organized.",
            "Split 4 tables by ROWID, from "
                + method
                + "."
                + (extents
                    ? ""
                    : " With SELECT on DBA_EXTENTS, as in SELECT_CATALOG_ROLE, that would read no rows."));
    for (String table : tables) {
      assertFilled(table);
      assertThat(
              postgres.value(
                  "select count(*) > 3 and max(rows) < 500 from waybill.chunks where table_name = '"
                      + table
                      + "'"))
          .as(table)
          .isEqualTo("t");
    }
  }

  @Test
  void tasksGiveTheCutsEvenWhenTheyAreOld() {
    fill("t", "");
    fill("moved", "");
    for (String table : List.of("T", "MOVED")) {
      app.run(
          """
          begin dbms_parallel_execute.create_task('%1$s_TASK');
            dbms_parallel_execute.create_chunks_by_rowid('%1$s_TASK', 'APP', '%1$s', false, 4); end;
          """
              .formatted(table));
    }
    app.run("insert into t select -id, v from t", "alter table moved move");

    refused(
        run("copy", app.url() + "&tasks=T_TASK,OTHER", postgres.url()),
        "no DBMS_PARALLEL_EXECUTE task OTHER",
        "MOVED_TASK, T_TASK");
    Cli.Result result =
        copy(app.url() + "&tasks=t_task,MOVED_TASK", postgres.url(), PUBLIC, SMALL_CHUNKS);

    assertFilled("moved");
    assertThat(postgres.value("select count(distinct id) from t")).isEqualTo("3000");
    assertThat(postgres.value("select count(*) from waybill.chunks where table_name = 't'"))
        .isEqualTo("20");
    assertThat(String.join("\n", texts(result, "notes")))
        .contains(
            "APP.T by ROWID, at the chunks of task T_TASK", "Task MOVED_TASK has too few chunks");
  }

  @Test
  void hintsAreTheUsersOrElseKeepOffIndexes() {
    fill("a", "");
    fill("b", "");

    refused(
        run("copy", app.url() + "&hint=x*/ 1 from dual --", postgres.url()),
        "would end the hint's comment");
    copy(app.url() + "&hint.app.b=/*+ full(b) */", postgres.url(), SMALL_CHUNKS);
    List<String> ranges =
        server.statements.stream()
            .filter(sql -> sql.contains("chartorowid"))
            .map(sql -> sql.replaceFirst(" as of scn \\d+ .*", ""))
            .distinct()
            .toList();
    server.statements.clear();
    Runs.verified(run("verify", app.url() + "&hint=cache&hint.a=", postgres.url()));

    assertThat(ranges)
        .containsExactlyInAnyOrder(
            "select /*+ no_index(\"A\") no_parallel(\"A\") */ \"ID\", \"V\" from \"APP\".\"A\"",
            "select /*+ full(b) */ \"ID\", \"V\" from \"APP\".\"B\"");
    assertThat(server.statements)
        .filteredOn(sql -> sql.contains("/*+"))
        .isNotEmpty()
        .allMatch(sql -> sql.matches("select /\\*\\+ cache \\*/ .*\"B\" .*"));
  }
}
