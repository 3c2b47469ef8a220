package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypesTest extends CopyTestBase {
  private static final String EVERY_TYPE =
      """
      create extension hstore; create extension citext; create extension ltree;
      create type mood as enum ('sad', 'so, "so"', 'glad');
      create domain positive as numeric(12, 3) check (value > 0);
      create type place as (name text, mood mood, at timestamptz, sizes int[]);
      create type span as range (subtype = float8);
      create table numbers (s int2, i int4, l int8, r real, d float8, n numeric, m money, p positive);
      insert into numbers values
        (-32768, -2147483648, -9223372036854775808, '-0', 5e-324, 'NaN', -92233720368547758.08, 0.001),
        (32767, 2147483647, 9223372036854775807, 'NaN', 'Infinity', '-Infinity', 1.01, null),
        (0, 0, 0, 7.654321, 0.1::float8 + 0.2, 'Infinity', null, 1);
      insert into numbers (n) values
        (205.500100000000), (4.2E+9), (-0.00007), (0.000), (10000), (7777777777777777777777777777777777777);
      create table times (d date, t time, z timetz, ts timestamp, tz timestamptz, i interval);
      insert into times values
        ('4713-01-01 BC', '24:00', '24:00+15:59', '2024-03-31 02:30:00.000001', 'infinity', '-1 year 2 days -3 us'),
        ('infinity', '00:00', '01:02:03-07', '2024-06-01 15:00', '12000-01-01 00:00+00', '25 hours'),
        ('1582-10-10', null, null, '-infinity', '0044-03-15 12:00+00 BC', '-1 day -1 hour');
      create table texts (t text, v varchar(5), c char(4), n name, q "char", b bytea, j json, jb jsonb, x xml, u uuid, yes bool);
      insert into texts values
        (E'tab\\t line\\n \\\\N 🚀', 'a  ', 'a', 'n', 'q', '\\x00ff5c', '{"b":1,  "b":2}', '{"a":[-1.50]}', 'text <a/>', md5('')::uuid, false),
        ('', '', '', '', '', '', 'null', 'null', '', null, null);
      create table others (
        a int[], ta text[], e mood, ea mood[], c place, ca place[], r tstzrange, mr int4multirange, s span,
        b bit(3), vb varbit, ip inet, mac macaddr, pt point, poly polygon, tv tsvector, lsn pg_lsn,
        h hstore, ci citext, l ltree);
      insert into others values (
        '[2:3][-1:0]={{1,NULL},{3,4}}', '{NULL,"NULL",""}', 'so, "so"', '{glad,sad}',
        ('x', 'sad', '2024-10-27 02:30+02', '{}'), array[(null, null, null, null)::place, null],
        '[2024-01-01,infinity)', '{[1,3),[7,)}', '(0.1,0.30000000000000004]', '101', '', '::1/64', '08:00:2b:01:02:03',
        '(0.1,-0)', '((0,0),(1,1),(2,0))', 'a:1A b', '16/B374D848', 'k=>NULL, "a b"=>c', 'MiXed', 'a.b');
      insert into others default values;
      create table unsendable (e mood[], a aclitem, at timestamp[], f float8[], i interval[], b bytea[], t text[]);
      insert into unsendable values ('{sad}', (acldefault('r', 10::oid))[1], '{2024-02-03 04:05}',
        array[0.1::float8 + 0.2], '{-1 day -1 hour}', array['\\x5c00'::bytea], '{NULL,"NULL"}');
      """;
  private static final String[] TABLES = {"numbers", "times", "texts", "others", "unsendable"};

  @ParameterizedTest
  @ValueSource(strings = {"--hash=auto", "--hash=client", "--max-rejects=1"})
  void everyTypeArrivesExactWhateverTheSettingsOfBothSides(String flag) {
    source.run(EVERY_TYPE);
    target.run("create type takes_an_oid as enum ()");
    TestDatabase from =
        hostile(
            source,
            "timezone = 'Pacific/Chatham'",
            "datestyle = 'SQL, DMY'",
            "intervalstyle = sql_standard",
            "extra_float_digits = -10",
            "bytea_output = escape",
            "default_transaction_isolation = serializable",
            "default_transaction_read_only = on",
            "quote_all_identifiers = on",
            "search_path = ''");
    TestDatabase to =
        hostile(
            target,
            "timezone = 'America/St_Johns'",
            "datestyle = 'German, MDY'",
            "intervalstyle = iso_8601",
            "xmloption = document",
            "array_nulls = off",
            "standard_conforming_strings = off",
            "client_encoding = latin1",
            "transform_null_equals = on",
            "default_transaction_isolation = 'repeatable read'");

    assertCopied(Cli.run(Cli.command("copy", from, to, flag)), TABLES);
    target.run("drop type takes_an_oid");
    assertThat(definitions(target)).isEqualTo(definitions(source));
  }

  /** The settings bind one role in one database, so the test's own checks are free of them. */
  private static TestDatabase hostile(TestDatabase database, String... settings) {
    TestDatabase role = database.asNewRole("hostile");
    database.run("alter role " + role.user() + " superuser");
    for (String setting : settings) {
      database.run(
          "alter role %s in database %s set %s".formatted(role.user(), role.name(), setting));
    }
    return role;
  }

  @Test
  void textCrossesBetweenDatabaseEncodings() {
    source = TestServer.first().newDatabase("template template0 encoding 'LATIN1'");
    source.run("create table t as select 'señor' v, array['Ã±'] a");

    assertCopied(copy());
    assertThat(target.rows("table t")).containsExactly("señor|{Ã±}");
  }

  @Test
  void valuesAreEncodedForTheTargetsTypesAndPairedByName() {
    source.run(
        "create table t (a int4, b float8, lo text, hi text); insert into t values (5, 2.5, 'low', 'high')");
    target.run(
        "create table t (hi text, extra int default 1, b numeric(9, 2), \"LO\" text, a int8)");

    Cli.Result result = copy();

    assertCopied(result);
    assertThat(target.rows("table t")).containsExactly("high|1|2.50|low|5");
    assertThat(result.table("public.t").path("notCompared").toString()).contains("extra");
  }

  @Test
  void impossiblePairsAndUnpairedColumnsAreAllRefusedAtOnce() {
    source.run("create table t (a float8, b int); insert into t values (2.5, 1)");
    target.run("create table t (a int8, c int not null)");

    assertRefused(
        copy(),
        "a is double precision in the source and bigint",
        "Column b of public.t",
        "column c, which is NOT NULL");
    assertThat(
            target.rows(
                "select 1 from t union all select 1 from pg_namespace where nspname = 'waybill'"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "numeric | 0.0000000123 | numeric(100, 2)",
        "numeric | 2.5 | int8",
        "text | abc__ | varchar(3)",
        "timestamp | 2024-01-01 00:00:00.5 | timestamp(0)"
      })
  void aValueThatWouldBeRoundedOrCutStopsTheRun(String from, String value, String to) {
    source.run(
        "create table t (id int primary key, v %s); insert into t values (7, '%s')"
            .formatted(from, value.replace('_', ' ')));
    target.run("create table t (id int, v " + to + ")");

    assertFailed(copy(), "id=7", "public.t", "Column v");
    assertThat(target.rows("table t")).isEmpty();
  }

  @Test
  void largeObjectsAreRefusedByName() {
    source.run("create table t as select 1 id, lo_from_bytea(0, '\\xcafe') doc");

    assertRefused(copy(), "Column doc of public.t points to large objects", "pg_dump");
    assertTargetHasNoTables();
  }
}
