package dev.waybill.pipeline.jobs;

import static dev.waybill.pipeline.engines.Runs.ended;
import static dev.waybill.pipeline.engines.Runs.verified;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.options.job.JobFile;
import dev.waybill.options.job.JobFiles;
import dev.waybill.pipeline.Cli;
import dev.waybill.pipeline.Planned;
import dev.waybill.pipeline.engines.SqlStore;
import dev.waybill.pipeline.engines.mysql.MysqlServer;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CreatedTablesTest extends MappingTestBase {
  private static final String SHOP =
      """
      create schema shop;
      create type shop.mood as enum ('calm', 'cross');
      create domain shop.price as numeric(8,2) check (value >= 0);
      create type shop.spot as (x int, mood shop.mood);
      create sequence shop.ticket start 500; create sequence shop.spare; create sequence shop.scratch;
      create table shop.land (code text primary key, ticket bigint default nextval('shop.ticket'));
      create table shop.customer (
        id serial primary key, "EMail" text collate "C" not null unique, land text references shop.land on delete cascade,
        mood shop.mood not null default 'calm', moods shop.mood[], credit shop.price, token uuid default gen_random_uuid(),
        ticket bigint default nextval('shop.ticket'), secret text default 'x', name text not null,
        twice int generated always as (id * 2) stored, spot shop.spot, wait interval day to second(1));
      create index by_secret on shop.customer (secret); create index by_land on shop.customer (land, "EMail" desc);
      create table shop.orders (id bigserial, customer int references shop.customer deferrable, total int check (total > 0), primary key (id))
        partition by range (id);
      create table shop.orders_low partition of shop.orders for values from (0) to (3);
      create table shop.orders_high partition of shop.orders default;
      insert into shop.land values ('SE'), ('NO');
      insert into shop.customer ("EMail", land, moods, credit, name) select g || '@x', 'SE', '{cross}', g, 'n' from generate_series(1, 5) g;
      insert into shop.orders (customer, total) select g, g from generate_series(1, 5) g;
      select setval('shop.customer_id_seq', 70), setval('shop.orders_id_seq', 80), setval('shop.spare', 9);
      """;

  private static final String CUSTOMER =
      """
        customer:
          to: client
          omit: secret
          columns:
            '"No"': id
            email: EMail
            name: {sql: upper(name)}
            loud: {expr: EMail + '!'}
      """;

  private static Cli.Result runJob(String job) {
    return Cli.run("run", job, "--json");
  }

  private static List<String> constraints(TestDatabase database, String table) {
    return database.rows(
        "select pg_get_constraintdef(oid) from pg_constraint where conrelid = '%s'::regclass and contype <> 'n' order by 1"
            .formatted(table));
  }

  private static List<String> columns(TestDatabase database, String table) {
    return database.rows(
        """
        select concat_ws(' ', attname, format_type(atttypid, atttypmod), case when attnotnull then 'not null' end, pg_get_expr(adbin, adrelid))
        from pg_attribute left join pg_attrdef on (adrelid, adnum) = (attrelid, attnum)
        where attrelid = '%s'::regclass and attnum > 0 order by attnum
        """
            .formatted(table));
  }

  private static List<String> indexes(TestDatabase database, String table) {
    return database.rows(
        "select regexp_replace(pg_get_indexdef(indexrelid), 'CREATE | ON .* btree', '', 'g') from pg_index where indrelid = '%s'::regclass order by 1"
            .formatted(table));
  }

  private static String notCarried(Cli.Result result) {
    return result.json().findValues("notCarriedOver").toString();
  }

  private static List<String> failedChecks(String job) {
    Cli.Result result =
        run("verify", job, "--check=schema", "--check=foreign-keys", "--check=sequences");
    assertThat(result.json().path("checks")).as(result.err()).isNotEmpty();
    List<String> failed = new ArrayList<>();
    for (JsonNode check : result.json().path("checks")) {
      if (!check.path("passed").asBoolean()) {
        failed.add(
            check.path("type").asText()
                + " "
                + check.path("table").asText()
                + " "
                + check.path("column").asText());
      }
    }
    return failed;
  }

  @Test
  void keptAndReshapedTablesAreCreatedTogether() {
    source.run(SHOP);
    String job =
        job(
            """
            rename:
              schemas: [{from: shop, to: crm}]
              sequences: [{from: ticket, to: voucher}]
              columns: [{from: unheard, to: of}]
            sequences: {exclude: scratch}
            tables:
              orders: {to: sale, where: total > 1, columns: {total: {type: bigint}}}
              moody: {query: 'select mood, count(*) as n from shop.customer group by 1', key: mood}
            """
                + CUSTOMER);
    assertThat(run("discover", job).status()).isZero();

    Cli.Result copied = verified(runJob(job));

    assertThat(columns(target, "crm.client"))
        .containsExactly(
            "No integer not null",
            "email text not null",
            "land text",
            "mood crm.mood not null 'calm'::crm.mood",
            "moods crm.mood[]",
            "credit crm.price",
            "token uuid gen_random_uuid()",
            "ticket bigint nextval('crm.voucher'::regclass)",
            "name text",
            "twice integer",
            "spot crm.spot",
            "wait interval day to second(1)",
            "loud text");
    assertThat(
            target.value(
                "select collation_name from information_schema.columns where column_name = 'email'"))
        .isEqualTo("C");
    assertThat(indexes(target, "crm.client"))
        .containsExactlyInAnyOrder(
            "INDEX by_land (land, email DESC)",
            "UNIQUE INDEX \"customer_EMail_key\" (email)",
            "UNIQUE INDEX customer_pkey (\"No\")");
    assertThat(constraints(target, "crm.client"))
        .containsExactly(
            "FOREIGN KEY (land) REFERENCES crm.land(code) ON DELETE CASCADE",
            "PRIMARY KEY (\"No\")");
    assertThat(constraints(target, "crm.sale"))
        .containsExactly(
            "CHECK ((total > 0))",
            "FOREIGN KEY (customer) REFERENCES crm.client(\"No\")",
            "PRIMARY KEY (id)");
    assertThat(
            target.rows("select tableoid::regclass, count(*) from crm.sale group by 1 order by 2"))
        .containsExactly("crm.sale_low|1", "crm.sale_high|3");
    assertThat(columns(target, "crm.land"))
        .contains("ticket bigint nextval('crm.voucher'::regclass)");
    assertThat(columns(target, "moody")).containsExactly("mood crm.mood", "n bigint");
    assertThat(indexes(target, "moody")).containsExactly("UNIQUE INDEX moody_mood_key (mood)");
    assertThat(notCarried(copied))
        .contains(
            "index by_secret",
            "default of column secret",
            "NOT NULL of column name",
            "expression of column twice",
            "DEFERRABLE of foreign key orders_customer_fkey")
        .doesNotContain("which refers to", "token", "ticket", "mood");
    assertThat(
            target.value(
                "select nextval(pg_get_serial_sequence('crm.client', 'No')), nextval(pg_get_serial_sequence('crm.sale', 'id')), nextval('crm.voucher'), nextval('crm.spare'), to_regclass('crm.scratch') is null"))
        .isEqualTo("71|81|507|10|t");
  }

  @Test
  void checksFollowTheMappingAndCountersMoveInTablesThatExist() {
    source.run(SHOP);
    String job = job("tables:\n" + CUSTOMER);
    verified(runJob(job));
    assertThat(failedChecks(job)).isEmpty();

    source.run("select setval('shop.customer_id_seq', 700)");
    target.run(
        "alter table shop.orders drop constraint orders_customer_fkey; alter table shop.client alter credit type numeric");
    assertThat(failedChecks(job))
        .containsExactlyInAnyOrder(
            "schema shop.customer credit",
            "foreign key shop.orders customer → shop.customer",
            "sequence shop.client_No_seq ");

    target.run("truncate shop.land, shop.client, shop.orders");
    verified(runJob(job));
    assertThat(target.value("select nextval(pg_get_serial_sequence('shop.client', 'No'))"))
        .isEqualTo("701");
  }

  @Test
  void withinOneDatabaseNoNameCollides() {
    source.run(SHOP);
    String job =
        file(
            "one.yaml",
            "source: %1$s\ntarget: %1$s\njobs: 2\ntables:\n  orders: {to: sale}\n  land: {to: country}\n"
                    .formatted(source.url())
                + CUSTOMER);

    verified(runJob(job));

    assertThat(indexes(source, "shop.sale_low")).containsExactly("UNIQUE INDEX sale_low_pkey (id)");
    assertThat(indexes(source, "shop.country")).containsExactly("UNIQUE INDEX country_pkey (code)");
    assertThat(columns(source, "shop.sale"))
        .contains("id bigint not null nextval('shop.sale_id_seq'::regclass)");
    assertThat(constraints(source, "shop.sale"))
        .contains("FOREIGN KEY (customer) REFERENCES shop.client(\"No\")");
    assertThat(constraints(source, "shop.client"))
        .contains("FOREIGN KEY (land) REFERENCES shop.country(code) ON DELETE CASCADE");
    assertThat(source.value("select count(*) from shop.orders")).isEqualTo("5");
    assertThat(failedChecks(job)).isEmpty();
  }

  @Test
  void aJobThatMapsNothingPlansTheStepsOfACopy() {
    source.run(SHOP);
    String other = "sqlite:" + folder.resolve("out.db");
    for (String address : List.of(target.url(), other)) {
      JobFile job = JobFiles.bind(Map.of("source", source.url(), "target", address), "job");
      try (Planned plain = Planned.of(source.url(), address);
          Planned mapped = Planned.of(source.url(), address, job)) {
        assertThat(mapped.plan().schema().creation())
            .hasSizeGreaterThan(4)
            .isEqualTo(plain.plan().schema().creation());
        assertThat(mapped.plan().schema().notCarriedOver())
            .isEqualTo(plain.plan().schema().notCarriedOver());
      }
    }
  }

  @Test
  void aForeignKeyNeedsAllOfItsParentsValues() {
    source.run(
        """
        create table person (mail text primary key); create table few (id int primary key);
        create table alike (sender text references person, few int references few);
        create table unlike (mail text references person);
        insert into person values ('a'), ('b'); insert into few values (1), (2);
        insert into alike values ('b', 2); insert into unlike values ('a');
        """);

    Cli.Result copied =
        ended(
            runJob(
                job(
                    """
                    maskingKey: a-key-that-is-long-enough-to-be-taken
                    tables:
                      person: {columns: {mail: {expr: mask(mail)}}}
                      alike: {columns: {sender: {expr: mask( sender )}}}
                      few: {limit: {rows: 1}}
                    """)),
            0,
            "partial");

    assertThat(constraints(target, "alike"))
        .containsExactly("FOREIGN KEY (sender) REFERENCES person(mail)");
    assertThat(constraints(target, "unlike")).isEmpty();
    assertThat(notCarried(copied))
        .contains(
            "whose parent has a limit, on public.alike", "left out or computed, on public.unlike");
  }

  @Test
  void anotherEngineGetsKeysAndSequencesUnderTheirNewNames() {
    SqlStore from = MysqlServer.shared().newDatabase();
    SqlStore to = MysqlServer.shared().newDatabase();
    from.run(
        "create sequence ticket start with 50",
        "create sequence scratch",
        "create table east (id int primary key, size mediumint, code int unique)",
        "create table west (id bigint primary key, size mediumint, code int)",
        "create table visit (id int primary key default (next value for ticket), shop int, foreign key (shop) references east (id))",
        "insert into east values (1, 1, 7)",
        "insert into west values (2, 1, 7)",
        "insert into visit values (60, 1)");
    String job =
        file(
            "maria.yaml",
            """
            source: %s
            target: %s
            jobs: 2
            rename: {sequences: [{from: ticket, to: voucher}]}
            sequences: {include: ticket}
            tables:
              east: {to: shop, columns: {twice: {expr: size * 2}, label: {sql: "concat('e', id)"}}}
              west: {to: shop, columns: {twice: {expr: size * 2}, label: {sql: "concat('w', id)"}}}
            """
                .formatted(from.url(), to.url()));

    verified(runJob(job));

    assertThat(
            to.rows(
                "select table_name, column_name, data_type from information_schema.columns where table_schema = database() and column_name in ('size', 'twice', 'shop')"))
        .containsExactlyInAnyOrder("shop|size|mediumint", "shop|twice|bigint", "visit|shop|bigint");
    assertThat(
            to.rows(
                "select table_name, referenced_table_name from information_schema.referential_constraints where constraint_schema = database() and table_name = 'visit'"))
        .containsExactly("visit|shop");
    assertThat(
            to.rows(
                "select table_name from information_schema.tables where table_schema = database() and table_type = 'SEQUENCE'"))
        .containsExactly("voucher");
    to.run("insert into visit (shop) values (2)");
    assertThat(to.value("select id from visit where shop = 2")).isEqualTo("61");
  }

  @Test
  void eachStoreHasItsOwnEngine() {
    SqlStore file =
        new SqlStore(
            "sqlite:" + folder.resolve("a.db"),
            () -> DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("a.db")));
    file.run(
        "create table Shop (Id integer primary key autoincrement, Name varchar(20) not null default 'new' unique)",
        "create table Sale (Id integer primary key, ShopId int not null references Shop, Note varchar(9) default 'none')",
        "create index sale_shop on Sale (ShopId)",
        "insert into Shop values (1, 'a'), (40, 'b')",
        "delete from Shop where Id = 40",
        "insert into Sale values (1, 1, 'x')");
    file("files/late.csv", "id,shopid,note\n2,1,y\n");
    source.run(
        "create type mood as enum ('calm'); create table feeling (id int primary key, mood mood default 'calm'); insert into feeling values (1)");
    String job =
        file(
            "many.yaml",
            """
            stores: {lite: "sqlite:a.db", files: "csv:files", pg: "%s"}
            source: lite
            target: %s
            jobs: 2
            tables:
              Shop: {columns: {'"ShopNo"': Id}}
              visit: {from: Sale}
              Sale: {}
              late: {store: files, to: sale, columns: {id: {expr: int(id)}, shopid: {expr: int(shopid)}}}
              feeling: {store: pg}
            """
                .formatted(source.url(), target.url()));

    Cli.Result copied = verified(runJob(job));

    assertThat(columns(target, "shop"))
        .containsExactly(
            "ShopNo bigint not null",
            "name character varying(20) not null 'new'::character varying");
    assertThat(target.value("insert into shop default values returning \"ShopNo\""))
        .isEqualTo("41");
    assertThat(constraints(target, "visit"))
        .containsExactly("FOREIGN KEY (shopid) REFERENCES shop(\"ShopNo\")", "PRIMARY KEY (id)");
    assertThat(columns(target, "sale"))
        .containsExactly("id bigint not null", "shopid bigint", "note text");
    assertThat(constraints(target, "sale")).containsExactly("PRIMARY KEY (id)");
    assertThat(indexes(target, "sale")).hasSize(1);
    assertThat(columns(target, "feeling")).contains("mood mood 'calm'::mood");
    assertThat(notCarried(copied))
        .contains("index sale_shop", "default of column note", "which not all of its sources have");
    assertThat(failedChecks(job)).isEmpty();
  }
}
