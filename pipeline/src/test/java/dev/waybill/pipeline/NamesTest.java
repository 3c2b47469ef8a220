package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest extends CopyTestBase {
  @Test
  void aSchemaIsCopiedWithinOneDatabaseAndTheSameCommandThenOnlyVerifies() {
    target =
        source.run(
            NUMBERS
                + "create table child (id serial, t int references t); insert into child (t) values (1)");
    String before = rowVersions("t");

    assertCopied(copy("--to-schema=spare"));
    assertCopied(copy("--to-schema=spare"));

    assertThat(target.contents("spare.t")).isEqualTo(source.contents("t"));
    assertThat(rowVersions("t")).isEqualTo(before);
    assertThat(
            target.rows(
                "select confrelid::regclass from pg_constraint where conrelid = 'spare.child'::regclass and contype = 'f'"))
        .containsExactly("spare.t");
  }

  @Test
  void aTableIsNeverCopiedOntoItselfHoweverTheAddressIsSpelled() {
    target = source.run(NUMBERS);
    String before = rowVersions("t");
    String respelled =
        "jdbc:postgresql://localhost:%d/%s?user=postgres".formatted(source.port(), source.name());

    assertRefused(
        Cli.run("copy", source.url(), respelled, "--if-exists=replace", "--json"), "onto itself");
    assertRefused(copy("--if-exists=replace", "--to-schema=public"), "onto itself");
    assertRefused(copy("--if-exists=replace", "--to-schema=PUBLIC"), "onto itself");
    assertThat(rowVersions("t")).isEqualTo(before);
  }

  @Test
  void namesThatFillAllSixtyThreeBytesDoNotCollide() {
    String stem = "é".repeat(31);
    for (String table : List.of(stem + "a", stem + "b")) {
      source.run(
          "create table %1$s (id int generated always as identity primary key, u serial unique); insert into %1$s default values"
              .formatted(table));
    }

    assertCopied(copy(), stem + "a", stem + "b");
    assertThat(definitions(target)).isEqualTo(definitions(source));
  }

  @Test
  void twoTablesThatWouldShareANameAreRefused() {
    source.run(
        "create schema a; create schema b; create table a.t (id int); create table b.t (id int)");

    assertRefused(copy("--to-schema=one"), "Both a.t and b.t would go to one.t");
    assertTargetHasNoTables();
  }

  @Test
  void aSchemaThatCannotHoldTheCopyIsRefused() {
    source.run("create table t as select 1 id");

    for (String schema :
        List.of(
            "s".repeat(64), "é".repeat(32), "waybill", "pg_x", "pg_temp", "information_schema")) {
      assertRefused(copy("--to-schema", schema), schema, "Choose a");
      assertTargetHasNoTables();
    }
  }
}
