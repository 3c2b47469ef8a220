package dev.waybill.pipeline.engines.sqlite;

import static dev.waybill.pipeline.engines.Runs.copy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What is made of a source's keys, odd tables and row numbers. */
class SqliteSchemaTest extends SqliteTestBase {
  @Test
  void keysAndCountersAreCarriedAndTheRestIsListed() {
    sqlite.run(
        "create table Artist (Id integer primary key autoincrement, Name text collate nocase unique, \"check\" text default 'check')",
        "insert into Artist (Id, Name) values (1, 'a'), (70, 'gone')",
        "delete from Artist where Id = 70",
        "create table pair (a int, b int, primary key (b, a)) without rowid",
        "insert into pair values (1, 2)",
        """
        create table album (id integer primary key, artist int references ARTIST on delete cascade, title text references artist (NAME),
          x int, y int, total int as (x + y), foreign key (y, x) references pair, check (x > 0)) strict
        """,
        "insert into album values (5, 1, 'a', 1, 2)",
        "create index some on album (x) where y > 0",
        "create index lowered on album (lower(title))",
        "create trigger audit after delete on album begin select 1; end",
        "create table holes (k text primary key, lost int references nowhere, untyped references artist)",
        "pragma foreign_keys = off",
        "insert into holes (k) values (null), (null), ('k')",
        "create virtual table search using fts5 (body)",
        "insert into search values ('found')");

    String left = copy(sqlite.url(), postgres.url()).json().path("notCarriedOver").toString();
    copy(sqlite.url(), postgres.url(), "--include=search");

    assertThat(postgres.rows("select tablename from pg_tables where schemaname = 'public'"))
        .containsExactlyInAnyOrder("artist", "pair", "album", "holes", "search");
    assertThat(
            postgres.rows(
                "select pg_get_constraintdef(oid) from pg_constraint where contype = 'f' and conrelid = 'album'::regclass"))
        .containsExactlyInAnyOrder(
            "FOREIGN KEY (artist) REFERENCES artist(id) ON DELETE CASCADE",
            "FOREIGN KEY (title) REFERENCES artist(name)",
            "FOREIGN KEY (y, x) REFERENCES pair(b, a)");
    assertThat(postgres.value("insert into artist default values returning id, \"check\""))
        .isEqualTo("71|check");
    assertThat(postgres.value("insert into album default values returning id")).isEqualTo("6");
    assertThat(postgres.value("select total from album where id = 5")).isEqualTo("3");
    assertThat(postgres.rows("select k from holes order by k"))
        .containsExactly("k", "null", "null");
    assertThat(postgres.rows("select * from search")).containsExactly("found");
    assertThat(left)
        .contains(
            "index some",
            "index lowered",
            "trigger audit",
            "CHECK clause on album",
            "COLLATE clause on Artist",
            "holds NULLs",
            "foreign key to nowhere",
            "virtual table search",
            "column total")
        .doesNotContain("CHECK clause on Artist");
  }

  @Test
  void everyRowIsInOneRangeWhateverItsNumber() {
    String numbers =
        "with recursive n (g) as (select 1 union all select g + 1 from n where g < 600) ";
    sqlite.run(
        "create table extreme (id integer primary key, v text)",
        numbers + "insert into extreme select g, hex(g) from n",
        "insert into extreme (id) values (-9223372036854775808), (0), (9007199254740993), (9223372036854775807)",
        "create table shadowed (rowid text, _ROWID_ text)",
        numbers + "insert into shadowed select null, hex(g % 3) from n",
        "create table hidden (rowid int, _rowid_ int, oid int)",
        numbers + "insert into hidden select null, g % 2, 0 from n",
        "create table clustered (k text collate nocase, n int, primary key (k, n)) without rowid",
        numbers + "insert into clustered select char(65 + g % 5 + g % 2 * 32), g from n",
        "create table one (id integer primary key)",
        "insert into one values (-5)",
        "create table nothing_yet (id integer primary key)");

    copy(sqlite.url(), postgres.url(), "--chunk-size=4kB");

    assertThat(postgres.value("select count(*), min(id), max(id) from extreme"))
        .isEqualTo("604|-9223372036854775808|9223372036854775807");
    for (String table : List.of("shadowed", "hidden", "clustered", "one", "nothing_yet")) {
      assertThat(postgres.value("select count(*) from " + table))
          .isEqualTo(sqlite.value("select count(*) from " + table));
    }
    assertThat(
            postgres.rows(
                "select table_name from waybill.chunks where rows > 0 group by 1 having count(*) > 2"))
        .containsExactlyInAnyOrder("extreme", "shadowed", "clustered");
  }
}
