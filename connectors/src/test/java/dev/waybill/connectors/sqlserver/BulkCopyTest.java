package dev.waybill.connectors.sqlserver;

import static dev.waybill.connectors.sqlserver.TdsListener.COLLATION;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.Endpoint;
import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Insert;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.values.Cells;
import dev.waybill.options.Address;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the real driver sends for a chunk, byte for byte. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BulkCopyTest {
  private static final SqlServerTypes TYPES =
      new SqlServerTypes(Map.of("latin1_general_ci_as", 1252), "Latin1_General_CI_AS");
  private static final String UNKNOWN_LENGTH = "feffffffffffffff";

  /**
   * One column.
   *
   * @param info its type as the server describes it
   * @param sentAs its type in INSERT BULK
   * @param sent the value on the wire
   */
  private record Case(String declared, String info, String value, String sentAs, String sent) {}

  private static final List<Case> CASES =
      List.of(
          new Case("bit", "6801", "t", "BIT", "0101"),
          new Case("tinyint", "2601", "255", "TINYINT", "01ff"),
          new Case("smallint", "2602", "-32768", "SMALLINT", "020080"),
          new Case("int", "2604", "7", "INT", "0407000000"),
          new Case("bigint", "2608", "-2", "BIGINT", "08feffffffffffffff"),
          new Case("real", "6d04", "0.1", "REAL", "04cdcccc3d"),
          new Case("float", "6d08", "0.1", "FLOAT", "089a9999999999b93f"),
          new Case(
              "decimal(30,12)",
              "6a111e0c",
              "-0.000000000258",
              "DECIMAL(30, 12)",
              "11000201" + "00".repeat(14)),
          new Case("decimal(2,2)", "6a050202", "0.000", "DECIMAL(2, 2)", "1101" + "00".repeat(16)),
          new Case("money", "6e08", "-922337203685477.5808", "MONEY", "080000008000000000"),
          new Case("nchar(2)", "ef0400" + COLLATION, "a    ", "NVARCHAR(2)", "02006100"),
          new Case(
              "nvarchar(max)",
              "e7ffff" + COLLATION,
              "🚀",
              "NVARCHAR(MAX)",
              UNKNOWN_LENGTH + "040000003dd880de00000000"),
          new Case(
              "nvarchar(max)",
              "e7ffff" + COLLATION,
              "",
              "NVARCHAR(MAX)",
              UNKNOWN_LENGTH + "00000000"),
          new Case("varchar(9)", "a70900" + COLLATION, "€", "VARCHAR(9)", "010080"),
          new Case("varbinary(9)", "a50900", "\\x00ff", "VARBINARY(9)", "020000ff"),
          new Case(
              "varbinary(max)",
              "a5ffff",
              "\\x00",
              "VARBINARY(MAX)",
              UNKNOWN_LENGTH + "010000000000000000"),
          new Case(
              "uniqueidentifier",
              "2410",
              "00112233-4455-6677-8899-aabbccddeeff",
              "CHAR(36)",
              text("00112233-4455-6677-8899-aabbccddeeff")),
          new Case("date", "28", "0001-01-01", "VARCHAR(40)", text("0001-01-01")),
          new Case("time", "2907", "23:59:59.9999999", "VARCHAR(40)", text("23:59:59.9999999")),
          new Case(
              "datetime",
              "6f08",
              "2024-03-31 02:30:00.003",
              "VARCHAR(40)",
              text("2024-03-31T02:30:00.003")),
          new Case(
              "datetimeoffset",
              "2b07",
              "2024-01-01 02:00:00+02",
              "VARCHAR(40)",
              text("2024-01-01T00:00:00+00:00")));

  private static String text(String ascii) {
    return "%02x00".formatted(ascii.length()) + HexFormat.of().formatHex(ascii.getBytes(US_ASCII));
  }

  private static String nullOf(Case column) {
    return column.sentAs.contains("MAX")
        ? "ff".repeat(8)
        : column.sentAs.matches(".*(CHAR|BINARY).*") ? "ffff" : "00";
  }

  /** A row of values, then one of NULLs, between two rows that are not to be sent. */
  private static Insert insert(String table, List<Case> cases) {
    List<Field> fields =
        IntStream.range(0, cases.size())
            .mapToObj(i -> new Field("c" + i, "[c" + i + "]", TYPES.type(cases.get(i).declared)))
            .toList();
    RowBuffer rows = new RowBuffer(1024);
    addNulls(cases, rows);
    int start = rows.size();
    rows.beginRow(cases.size());
    cases.forEach(
        column -> Cells.addParsed(column.value, TYPES.type(column.declared).kind(), rows));
    addNulls(cases, rows);
    int end = rows.size();
    addNulls(cases, rows);
    return new Insert(
        new TableName("dbo", table),
        "[dbo].[" + table + "]",
        fields,
        List.of(),
        ByteBuffer.wrap(rows.array(), start, end - start));
  }

  private static void addNulls(List<Case> cases, RowBuffer rows) {
    rows.beginRow(cases.size());
    cases.forEach(column -> rows.addNull());
  }

  @Test
  void everyTypeIsSentExactAndInTheOpenTransaction() throws Exception {
    try (TdsListener server = new TdsListener(CASES.stream().map(Case::info).toList())) {
      Address address =
          Address.parse(
              "target",
              "sqlserver://me:pw@127.0.0.1:"
                  + server.port()
                  + "/shop?encrypt=false&SELECTMETHOD=cursor");
      Endpoint endpoint = new Endpoint("run", "target", address, 1, 1, Duration.ofSeconds(7));

      try (Connection connection = new SqlServerDialect(endpoint).connect()) {
        connection.setAutoCommit(false);
        server.statements.removeIf(sql -> !sql.contains("lock_timeout 7000"));
        assertThat(
                new SqlServerWriting(new SqlServerDdl(TYPES), address)
                    .insert(connection, insert("my table", CASES)))
            .isEqualTo(2);
      }

      assertThat(server.statements.get(0)).contains("set ansi_warnings on");
      assertThat(server.statements)
          .noneMatch(sql -> sql.contains("COMMIT"))
          .last()
          .isEqualTo(
              IntStream.range(0, CASES.size())
                  .mapToObj(i -> "[c" + i + "] " + CASES.get(i).sentAs)
                  .collect(
                      joining(
                          " , ",
                          "INSERT BULK [dbo].[my table] (",
                          " )  with (CHECK_CONSTRAINTS, KEEP_NULLS)")));
      String lastName = HexFormat.of().formatHex(("c" + (CASES.size() - 1)).getBytes(UTF_16LE));
      assertThat(server.bulkRows)
          .singleElement()
          .asString()
          .contains(
              lastName
                  + "d1"
                  + CASES.stream().map(Case::sent).collect(joining())
                  + "d1"
                  + CASES.stream().map(BulkCopyTest::nullOf).collect(joining())
                  + "fd");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "t, xml",
    "t, varchar(max)",
    "t, ntext",
    "t, hierarchyid",
    "a.b, nvarchar(9)",
    "a]b, nvarchar(9)"
  })
  void otherTypesAndOddNamesGoInBatches(String table, String declared) {
    assertThat(BulkRows.carries(insert(table, List.of(new Case(declared, "", "x", "", "")))))
        .isFalse();
  }
}
