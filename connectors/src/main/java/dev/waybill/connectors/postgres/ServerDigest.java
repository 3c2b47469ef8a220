package dev.waybill.connectors.postgres;

import dev.waybill.connectors.Field;
import dev.waybill.connectors.Range;
import dev.waybill.connectors.RowReader.Hashing;
import dev.waybill.connectors.digest.Digest;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The query that sums {@link ServerHash}es per bucket inside the server. */
final class ServerDigest {
  // Compiling the hash takes about 0.1 s and saves a quarter of its time. The planner cannot tell
  // when that pays, but a server that has JIT switched off keeps it off.
  private static final long ROWS_WORTH_COMPILING = 2_000_000;
  private static final String COMPILING =
      """
      set local jit to default; set local jit_above_cost = 0;
      set local jit_inline_above_cost = 0; set local jit_optimize_above_cost = 0;
      """;
  // The planner expects a group per key and would sort; there is only one per bucket.
  private static final String GROUPING = "set local enable_sort = off;";

  private ServerDigest() {}

  static Digest of(Connection connection, Hashing hashing, Range range) throws SQLException {
    String bucket = bucket(hashing);
    String query =
        Splitter.select(
                bucket
                    + ", count(*), coalesce(sum("
                    + ServerHash.rowHash(hashing.fields(), hashing.seed())
                    + ")"
                    + (hashing.sampled() < hashing.buckets()
                        ? " filter (where " + bucket + " < " + hashing.sampled() + ")"
                        : "")
                    + ", 0)",
                range)
            + (hashing.buckets() == 1 ? "" : " group by 1");
    String settings =
        (range.rows() >= ROWS_WORTH_COMPILING ? COMPILING : "")
            + (hashing.buckets() > 1 && range.rows() != Range.UNKNOWN ? GROUPING : "");
    Digest digest = new Digest(hashing.buckets());
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (!settings.isEmpty()) {
        statement.execute(settings);
      }
      ResultSet sums = statement.executeQuery(query);
      while (sums.next()) {
        digest.add(sums.getInt(1), sums.getLong(2), new BigInteger(sums.getString(3)).longValue());
      }
      if (!settings.isEmpty()) {
        statement.execute("set local jit = off; set local enable_sort to default");
      }
    }
    return digest;
  }

  /** A condition for the rows whose key falls in these buckets. */
  static String inBuckets(Hashing hashing, List<Integer> buckets) {
    if (buckets.size() == hashing.buckets()) {
      return "true";
    }
    char[] wanted = "0".repeat(hashing.buckets()).toCharArray();
    buckets.forEach(bucket -> wanted[bucket] = '1');
    return "get_bit(b'" + new String(wanted) + "', (" + bucket(hashing) + ")::int) = 1";
  }

  private static String bucket(Hashing hashing) {
    if (hashing.buckets() == 1) {
      return "0::int8";
    }
    List<Field> key =
        hashing.key().isEmpty()
            ? hashing.fields()
            : hashing.key().stream().map(hashing.fields()::get).toList();
    return "(" + ServerHash.keyHash(key, hashing.seed()) + ") & " + (hashing.buckets() - 1);
  }
}
