package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.EmbeddedServer;
import dev.waybill.connectors.postgres.TestServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** PostgreSQL 12, which cannot scan a range of CTIDs. The build fetches it for this platform. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class OldServerTest extends CopyTestBase {
  private static EmbeddedPostgres old;

  @BeforeAll
  static void start() throws IOException {
    byte[] binaries;
    try (JarFile jar = new JarFile("target/old-server/postgres.jar")) {
      binaries = jar.getInputStream(jar.getEntry("postgres-linux-x86_64.txz")).readAllBytes();
    }
    old =
        EmbeddedServer.builder()
            .setPgBinaryResolver((system, machine) -> new ByteArrayInputStream(binaries))
            .start();
  }

  @AfterAll
  static void stop() throws IOException {
    old.close();
  }

  @BeforeEach
  void oldSource() {
    source = new TestServer(old).newDatabase();
    assertThat(source.value("show server_version")).startsWith("12.");
  }

  @Test
  void keyRangesLoseNoNullNoExtremeAndNoRepeatedKey() {
    source.run(
        """
        create table nullable (k int unique, v int); insert into nullable select nullif(g, 500), g from generate_series(1, 1000) g;
        create table extreme (id bigint primary key);
        insert into extreme values (-9223372036854775808), (0), (9007199254740993), (9223372036854775807);
        create table words (k text primary key); insert into words select chr(33 + g % 200) || '''\\?' || g from generate_series(1, 1000) g;
        create table floats (k float8); create index on floats (k desc);
        insert into floats select (array['NaN', '-0', '0', 'Infinity', 0.1::float8 + 0.2, null])[1 + g % 6] from generate_series(1, 1000) g;
        create table none (id int primary key); create table one (id int primary key); insert into one values (1);
        create table keyless as select generate_series(1, 1000) id;
        analyze
        """);

    Cli.Result result = copy("--chunk-size=2kB");

    assertCopied(result, "nullable", "extreme", "words", "floats", "none", "one", "keyless");
    assertThat(
            target.rows(
                "select table_name from waybill.chunks where split_column in ('k', 'id') group by 1 having count(*) > 3"))
        .containsExactlyInAnyOrder("nullable", "extreme", "words", "floats");
    assertThat(result.json().path("notes").toString())
        .contains("public.nullable is split by k", "public.keyless is read in one piece");
  }

  @Test
  void aSchemaGoesFromTwelveToSeventeenAndBack() {
    source.run(
        Shop.SCHEMA
            + Shop.ROWS
            + "create type e as enum ('x'); create table typed as select '{x}'::e[] a, 'NaN'::numeric n, '[1,2)'::int4range r");
    assertCopied(copy(SMALL_CHUNKS), "customer", "orders", "audit", "notes", "typed");

    source = target;
    target = new TestServer(old).newDatabase();
    assertCopied(copy(SMALL_CHUNKS), "customer", "orders", "audit", "notes", "typed");
  }
}
