package dev.waybill.connectors.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.TableName;
import dev.waybill.connectors.jdbc.Insert;
import dev.waybill.connectors.rows.RowBuffer;
import dev.waybill.connectors.rows.ValueType;
import dev.waybill.connectors.values.Cells;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the driver's bulk copy is fed. It casts each value to the class that its JDBC type has. */
class BulkRowsTest {
  private static final SqlServerTypes TYPES =
      new SqlServerTypes(Map.of("latin1_general_ci_as", 1252), "Latin1_General_CI_AS");

  /** A row with the value, then one with NULL, between two rows that are not to be sent. */
  private static Insert insert(String table, String declared, String text) {
    ValueType type = TYPES.type(declared);
    RowBuffer rows = new RowBuffer(64);
    addNull(rows);
    int start = rows.size();
    rows.beginRow(1);
    Cells.addParsed(text, type.kind(), rows);
    addNull(rows);
    int end = rows.size();
    addNull(rows);
    return new Insert(
        new TableName("dbo", table),
        table,
        List.of(new Field("a b", "[a b]", type)),
        List.of(),
        ByteBuffer.wrap(rows.array(), start, end - start));
  }

  private static void addNull(RowBuffer rows) {
    rows.beginRow(1);
    rows.addNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bit               | t                           | BIT(0,0)                | Boolean true
          tinyint           | 255                         | TINYINT(0,0)            | Short 255
          smallint          | -32768                      | SMALLINT(0,0)           | Short -32768
          int               | 7                           | INTEGER(0,0)            | Integer 7
          bigint            | 7                           | BIGINT(0,0)             | Long 7
          real              | 7.654321                    | REAL(0,0)               | Float 7.654321
          float             | 0.1                         | DOUBLE(0,0)             | Double 0.1
          decimal(3,1)      | 2.500                       | DECIMAL(3,1)            | BigDecimal 2.5
          money             | 1                           | DECIMAL(19,4)           | BigDecimal 1.0000
          nchar(2)          | 'a    '                     | NVARCHAR(2,0)           | String a
          nvarchar(max)     | 🚀                          | NVARCHAR(2147483647,0)  | String 🚀
          varchar(9)        | é                           | VARCHAR(9,0)            | String é
          varbinary(9)      | \\x00ff                     | VARBINARY(9,0)          | byte[] 00ff
          varbinary(max)    | \\x00                       | VARBINARY(2147483647,0) | byte[] 00
          uniqueidentifier  | 00112233-4455-6677-8899-aabbccddeeff | CHAR(36,0)     | String 00112233-4455-6677-8899-aabbccddeeff
          date              | 0001-01-01                  | VARCHAR(40,0)           | String 0001-01-01
          time              | 23:59:59.9999999            | VARCHAR(40,0)           | String 23:59:59.9999999
          datetime          | 2024-03-31 02:30:00.003     | VARCHAR(40,0)           | String 2024-03-31T02:30:00.003
          datetimeoffset(7) | 2024-01-01 02:00:00+02      | VARCHAR(40,0)           | String 2024-01-01T00:00:00+00:00
          """)
  void eachTypeIsDeclaredAndGivenAsTheDriverTakesIt(
      String declared, String text, String form, String value) {
    BulkRows rows = new BulkRows(insert("t", declared, text));

    assertThat(rows.getColumnOrdinals()).containsExactly(1);
    assertThat(rows.getColumnName(1)).isEqualTo("a b");
    assertThat(
            "%s(%d,%d)"
                .formatted(
                    java.sql.JDBCType.valueOf(rows.getColumnType(1)),
                    rows.getPrecision(1),
                    rows.getScale(1)))
        .isEqualTo(form);
    assertThat(rows.next()).isTrue();
    Object given = rows.getRowData()[0];
    assertThat(
            given.getClass().getSimpleName()
                + " "
                + (given instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : given))
        .isEqualTo(value);
    assertThat(rows.next()).isTrue();
    assertThat(rows.getRowData()).containsOnlyNulls();
    assertThat(rows.next()).isFalse();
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
    assertThat(BulkRows.carries(insert(table, declared, "x"))).isFalse();
    assertThat(BulkRows.carries(insert("t", "nvarchar(9)", "x"))).isTrue();
  }
}
