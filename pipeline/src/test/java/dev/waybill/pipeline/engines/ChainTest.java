package dev.waybill.pipeline.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.postgres.TestDatabase;
import dev.waybill.connectors.postgres.TestServer;
import dev.waybill.pipeline.engines.firebird.FirebirdServer;
import dev.waybill.pipeline.engines.mysql.MysqlServer;
import dev.waybill.pipeline.engines.sqlite.SqliteFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One sample through every engine that runs here, with no setting and no table made by hand. */
class ChainTest {
  private static final String[] SAMPLE = {
    """
    create table maker (
      id integer primary key, code varchar(8) not null unique, name text, founded date, logo blob)
    """,
    """
    insert into maker values
      (1, '00731', 'Zoë "Z" O''Neil, Łódź; 山田 🚀', '1582-10-10', x'00ff0d0a222c5c'),
      (2, 'a', '', '0001-01-01', x''),
      (3, 'A', null, null, null),
      (4, 'á', ' two' || char(13, 10) || 'lines' || char(9, 10) || ' ', '9999-12-31', zeroblob(70000)),
      (5, '1e3', 'NULL', '2024-02-29', x'5c4e'),
      (6, '', '\\N', '1970-01-01', x'20'),
      (9223372036854775807, '\\.', replace(hex(zeroblob(20000)), '0', 'é'), '1969-12-31', x'00')
    """,
    """
    create table sale (
      maker integer not null references maker, line smallint not null, price decimal(12,2),
      weight double, paid boolean, sold datetime, primary key (maker, line))
    """,
    """
    insert into sale values
      (1, 1, 9999999999.99, 0.1 + 0.2, 1, '2024-03-31 02:30:00'),
      (1, -32768, -0.01, 1.7976931348623157e308, 0, '1969-12-31 23:59:59.999'),
      (2, 1, 2.5, -2.2250738585072014e-308, null, '9999-12-31 23:59:59'),
      (3, 1, 0, 1e22, 1, '2024-10-27 02:30:00.125'),
      (9223372036854775807, 32767, null, null, 0, null)
    """,
    "create table visit (page text, seconds integer)",
    "insert into visit values ('home', 1), ('home', 1), ('', null), (null, 0), (null, null)"
  };

  @Test
  void everyValueAtTheEndEqualsTheFirst(@TempDir Path folder) {
    SqlStore first = SqliteFiles.in(folder).run(SAMPLE);
    TestDatabase last = TestServer.first().newDatabase();
    List<String> chain =
        List.of(
            first.url(),
            TestServer.first().newDatabase().url(),
            MysqlServer.shared().newDatabase().url(),
            FirebirdServer.shared().newDatabase("").url(),
            "csv:" + folder.resolve("files"),
            last.url());

    for (int step = 1; step < chain.size(); step++) {
      Runs.copy(chain.get(step - 1), chain.get(step));
    }

    SqlStore end = new SqlStore(last.url(), last::connect);
    assertThat(
            end.contents(
                "maker",
                "id",
                "code",
                "'<' || name || '>'",
                "founded",
                "upper(encode(logo::bytea, 'hex'))"))
        .hasSize(7)
        .isEqualTo(
            first.contents(
                "maker",
                "id",
                "code",
                "'<' || name || '>'",
                "founded",
                "iif(logo is null, null, hex(logo))"));
    assertThat(
            end.contents(
                "sale",
                "maker",
                "line",
                "trim_scale(price::numeric)",
                "paid",
                "to_char(sold::timestamp, 'YYYY-MM-DD HH24:MI:SS.US')"))
        .hasSize(5)
        .isEqualTo(
            first.contents(
                "sale",
                "maker",
                "line",
                "price",
                "paid",
                "strftime('%Y-%m-%d %H:%M:%f000', sold)"));
    assertThat(weights(end, "weight::float8"))
        .hasSize(4)
        .isEqualTo(weights(first, "quote(weight)"));
    assertThat(end.contents("visit", "page", "seconds"))
        .hasSize(5)
        .isEqualTo(first.contents("visit", "page", "seconds"));
  }

  /** Both engines print enough digits to tell any two floats apart, but not the same digits. */
  private static List<Double> weights(SqlStore store, String text) {
    return store
        .rows("select " + text + " from sale where weight is not null order by maker, line")
        .stream()
        .map(Double::valueOf)
        .toList();
  }
}
