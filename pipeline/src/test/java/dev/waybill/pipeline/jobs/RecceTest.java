package dev.waybill.pipeline.jobs;

import static dev.waybill.pipeline.engines.Runs.different;
import static dev.waybill.pipeline.engines.Runs.verified;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.engines.SqlStore;
import dev.waybill.pipeline.engines.mysql.MysqlServer;
import org.junit.jupiter.api.Test;

class RecceTest extends MappingTestBase {
  @Test
  void comparesMariaDbWithPostgresAndLogsInItsOwnDatabase() {
    SqlStore old =
        MysqlServer.shared()
            .newDatabase()
            .run(
                "create table toy (id int, label varchar(9), size int)",
                "insert into toy values (1, 'ball', 1), (2, 'kite', 2)");
    target.run(
        "create table toys (no bigint, name text, size text); insert into toys values (1, 'ball', 'S'), (2, 'kite', 'L')");
    String sources =
        file(
            "sources.yml",
            """
            auth: {username: admin, password: admin}
            database: {host: 127.0.0.1, port: %d, name: %s, username: %s}
            r2dbc.datasources:
              old-db:
                url: r2dbc:pool:%s
                options: {maxSize: 2, initialSize: 1}
              new-db:
                url: r2dbc:%s
            """
                .formatted(source.port(), source.name(), source.user(), old.url(), target.url()));
    file(
        "queries/count-source.sql",
        "--- all toys\nselect 'all' as migrationkey, count(*) from toy;");
    file("count.sql", "select 'all' as MigrationKey, count(*) from toys");
    String datasets =
        file(
            "datasets.yml",
            """
            reconciliation:
              datasets:
                toys:
                  source:
                    datasourceRef: old-db
                    query: select id as MigrationKey, label, case size when 1 then 'S' else 'L' end from toy
                  target:
                    datasourceRef: new-db
                    query: select no as MigrationKey, name, size from toys
                  schedule: {cronExpression: 0 0 * * *}
                count:
                  source: {datasourceRef: old-db}
                  target: {datasourceRef: new-db, queryFile: count.sql}
            """);

    Cli.Result equal = verified(Cli.run("run", sources, datasets, "--json"));
    target.run("update toys set name = 'Kite' where no = 2");
    Cli.Result changed = different(Cli.run("run", sources, datasets, "--json"));

    assertThat(equal.out())
        .contains("compares every dataset once", "schedule, auth", "initialSize");
    assertThat(changed.out()).contains("\"changed\" : 1", "label");
    assertThat(source.value("select count(*) from waybill.results")).isEqualTo("4");
    assertThat(
            target.value(
                "select to_regclass('toy') is null and to_regnamespace('waybill') is null"))
        .isEqualTo("t");
  }
}
