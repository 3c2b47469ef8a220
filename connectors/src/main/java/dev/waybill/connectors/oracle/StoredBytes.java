package dev.waybill.connectors.oracle;

import dev.waybill.connectors.jdbc.Codecs;
import dev.waybill.connectors.jdbc.Jdbc;
import dev.waybill.options.Refusal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import oracle.jdbc.OracleResultSet;
import oracle.sql.Datum;
import org.jspecify.annotations.Nullable;

/** The two ways to a value's bytes as the server stores them. */
enum StoredBytes implements Codecs.Getter<byte[]> {
  /** The faster one. The thin driver has it, but does not promise it. */
  DIRECT {
    @Override
    public byte @Nullable [] get(ResultSet result, int column) throws SQLException {
      return result.getBytes(column);
    }
  },
  DATUM {
    @Override
    public byte @Nullable [] get(ResultSet result, int column) throws SQLException {
      Datum datum = result.unwrap(OracleResultSet.class).getOracleObject(column);
      return datum == null ? null : datum.getBytes();
    }
  };

  private static final String CONSTANTS =
      """
      select -123.45, cast(date '1992-11-30' as date),
        cast(timestamp '1992-11-30 15:17:00.000000001' as timestamp(9)),
        sys_extract_utc(cast(timestamp '1992-11-30 17:17:00.000000001 +02:00' as timestamp(9) with time zone)),
        interval '-1-2' year to month, interval '-1 02:03:04.000000005' day to second(9)
      from dual
      """;
  private static final List<String> EXPECTED =
      List.of(
          "3d644e3866",
          "77c00b1e010101",
          "77c00b1e10120100000001",
          "77c00b1e10120100000001",
          "7fffffff3a",
          "7fffffff3a39387ffffffb");

  /** The first that gives known values' bytes rightly. */
  static StoredBytes choose(Connection connection) throws SQLException {
    for (StoredBytes way : values()) {
      if (Jdbc.one(connection, CONSTANTS, way::givesExpected)) {
        return way;
      }
    }
    throw new Refusal(
        "This driver does not give numbers and times as Oracle stores them, so they cannot be read exactly. Use Oracle's thin driver.");
  }

  private boolean givesExpected(ResultSet row) {
    try {
      for (int column = 1; column <= EXPECTED.size(); column++) {
        if (!Arrays.equals(get(row, column), HexFormat.of().parseHex(EXPECTED.get(column - 1)))) {
          return false;
        }
      }
      return true;
    } catch (SQLException unsupported) {
      return false;
    }
  }
}
