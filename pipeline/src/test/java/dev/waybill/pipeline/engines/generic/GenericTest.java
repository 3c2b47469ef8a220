package dev.waybill.pipeline.engines.generic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.CliProcess;
import dev.waybill.pipeline.engines.Runs;
import dev.waybill.pipeline.engines.SqlContract;
import dev.waybill.pipeline.engines.SqlStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2 stands for any database that Waybill knows only through its driver. */
class GenericTest extends SqlContract {
  private static final AtomicInteger DATABASES = new AtomicInteger();

  @Override
  protected SqlStore newStore() {
    String url =
        "jdbc:h2:mem:generic"
            + DATABASES.incrementAndGet()
            + ";DB_CLOSE_DELAY=-1;USER=app;PASSWORD=s3cret";
    return new SqlStore(url, () -> DriverManager.getConnection(url));
  }

  @Override
  protected Set<Lack> lacks() {
    return Set.of(Lack.OWN_PROCESS, Lack.SNAPSHOT, Lack.COUNTERS);
  }

  @Override
  protected List<TypeCase> types() {
    return List.of(
        type("boolean", "true", "boolean", "true"),
        type("tinyint", "-128", "smallint", "-128"),
        type("bigint", "-9223372036854775807", "bigint", "-9223372036854775807"),
        type(
            "numeric(40,10)",
            "123456789012345678901234567890.0123456789",
            "numeric(40,10)",
            "123456789012345678901234567890.0123456789"),
        type("decfloat", "1.5e-30", "numeric", "0.0000000000000000000000000000015"),
        type("real", "7.654321", "real", "7.654321"),
        type("char(4)", "'ab'", "character(4)", "ab"),
        type("varchar", "' x '", "text", " x "),
        type("clob", "'é🚀'", "text", "é🚀"),
        type("varbinary(4)", "x'00ff'", "bytea", "\\x00ff"),
        type(
            "uuid",
            "'00112233-4455-6677-8899-aabbccddeeff'",
            "uuid",
            "00112233-4455-6677-8899-aabbccddeeff"),
        type("date", "'1582-10-10'", "date", "1582-10-10"),
        type("time(3)", "'23:59:59.999'", "time(3) without time zone", "23:59:59.999"),
        type(
            "timestamp(9)",
            "'2024-03-31 02:30:00.000001'",
            "timestamp without time zone",
            "2024-03-31 02:30:00.000001"),
        type(
            "timestamp with time zone",
            "'2024-01-01 00:00:00+05:30'",
            "timestamp with time zone",
            "2023-12-31 18:30:00+00"));
  }

  @Test
  void aTypeWithNoMappingIsRefusedBeforeAnythingIsCreated() {
    SqlStore store = newStore().run("create table shapes (id int, outline geometry)");

    Runs.refused(
        Runs.run("copy", store.url(), postgres.url()), "OUTLINE", "GEOMETRY", "no mapping");

    assertThat(postgres.rows("select relname from pg_class where oid >= 16384")).isEmpty();
  }

  @Test
  void nanosecondsStopTheRunUnlessTheyMayBeCut() {
    SqlStore store =
        newStore()
            .run(
                "create table t (id int primary key, at timestamp(9))",
                "insert into t values (7, '2024-01-01 00:00:00.123456789')");

    Runs.failed(Runs.run("copy", store.url(), postgres.url()), "ID=7", "--rule AT=cut-fraction");
    Cli.Result cut = Runs.copy(store.url(), postgres.url(), "--rule=at=cut-fraction");

    assertThat(postgres.value("select at from t")).isEqualTo("2024-01-01 00:00:00.123456");
    assertThat(Runs.table(cut, "t").path("rules").toString())
        .contains("AT had 1 value cut to 6 digits");
    Runs.different(Runs.run("verify", store.url(), postgres.url()));
  }

  @Test
  void aTypeChosenAfterItsTableWasCreatedIsRefusedUntilTheTableIsDropped() {
    SqlStore store =
        newStore()
            .run(
                "create table t (id int primary key, at timestamp(9))",
                "insert into t (id, at) values (7, '2024-01-01 00:00:00.123456789')");
    Runs.failed(Runs.run("copy", store.url(), postgres.url()));

    Runs.refused(Runs.run("copy", store.url(), postgres.url(), "--type=at=text"), "drop the table");
    postgres.run("drop table t");
    Runs.copy(store.url(), postgres.url(), "--type=at=text");
    Runs.copy(store.url(), postgres.url(), "--type=at=text");

    assertThat(postgres.value("select at from t")).isEqualTo("2024-01-01 00:00:00.123456789");
  }

  @Test
  void aRowWithNulIsSetAsideAndItsDifferenceIsLogged() {
    SqlStore store =
        newStore()
            .run(
                "create table t (v varchar(9), n int default random())",
                "insert into t values ('p' || char(0) || 'q', 1)");
    Runs.failed(Runs.run("copy", store.url(), postgres.url()), "strip-nul");

    Cli.Result resumed =
        Runs.ended(Runs.run("copy", store.url(), postgres.url(), "--max-rejects=1"), 1, "partial");
    Runs.different(Runs.run("verify", store.url(), postgres.url()));

    assertThat(resumed.json().path("notCarriedOver").toString())
        .contains("default RAND() of column N");
    assertThat(postgres.value("select row_values ->> 'V' from waybill.rejects")).isEqualTo("p\\0q");
    assertThat(postgres.value("select key ->> 'V' from waybill.differences")).isEqualTo("p\\0q");
  }

  @Test
  void oneDatabaseUnderTwoAddressesIsNotEmptied(@TempDir Path folder) throws IOException {
    String url = "jdbc:h2:" + Files.createDirectory(folder.resolve("a")) + "/shop";
    SqlStore store =
        new SqlStore(url, () -> DriverManager.getConnection(url))
            .run("create table t (id int)", "insert into t values (1)");

    Runs.refused(
        Runs.run("copy", url, url.replace("/a/", "/a/../a/"), "--if-exists=replace"),
        "onto itself");

    assertThat(store.contents("t", "id")).containsExactly("1");
  }

  @Test
  void aDriverComesFromItsJarAndThePasswordStaysOutOfSight() {
    Cli.Result unknown =
        Runs.refused(
            Runs.run("copy", "jdbc:nosuch://host/db;password=s3cret", postgres.url()), "--driver");
    assertThat(unknown.toString()).doesNotContain("s3cret");
    Runs.refused(
        Runs.run("copy", newStore().url(), postgres.url(), "--driver=missing.jar"),
        "missing.jar is not a file");

    String jar = org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    String url =
        "jdbc:h2:mem:own;PASSWORD=s3cret;INIT=create table if not exists t as select 42 as n";
    Cli.Result copied =
        CliProcess.startWithout(jar, "copy", url, postgres.url(), "--driver", jar).result();

    assertThat(postgres.value("select n from t")).as("%s", copied).isEqualTo("42");
    assertThat(copied + postgres.value("select source from waybill.runs")).doesNotContain("s3cret");
  }
}
