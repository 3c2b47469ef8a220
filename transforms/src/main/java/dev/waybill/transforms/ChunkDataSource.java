package dev.waybill.transforms;

import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * What JdbcIO reads through. JdbcIO fixes one query per transform and emits an element per row;
 * this lets its parameter setter choose the query, and shows it each range's result as a single
 * row.
 */
final class ChunkDataSource {
  private ChunkDataSource() {}

  private interface Calls {
    @Nullable Object answer(String method) throws SQLException;
  }

  static DataSource create() {
    return facade(
        DataSource.class,
        method -> method.equals("getConnection") ? connection() : unexpected(method));
  }

  /** JdbcIO keeps a connection for a bundle, so small tables share one transaction. */
  private static Connection connection() {
    ChunkQuery query = new ChunkQuery();
    return facade(
        Connection.class,
        method ->
            switch (method) {
              case "prepareStatement" -> statement(query);
              case "setAutoCommit" -> null;
              case "close" -> query.disconnect();
              default -> unexpected(method);
            });
  }

  private static PreparedStatement statement(ChunkQuery query) {
    return facade(
        PreparedStatement.class,
        method ->
            switch (method) {
              case "unwrap" -> query;
              case "executeQuery" -> result(query.execute());
              case "setFetchSize", "close" -> null;
              default -> unexpected(method);
            });
  }

  private static ResultSet result(ChunkQuery query) {
    AtomicBoolean unread = new AtomicBoolean(true);
    return facade(
        ResultSet.class,
        method ->
            switch (method) {
              case "next" -> unread.getAndSet(false);
              case "unwrap" -> query;
              case "close" -> null;
              default -> unexpected(method);
            });
  }

  private static <T> T facade(Class<T> type, Calls calls) {
    return type.cast(
        Proxy.newProxyInstance(
            ChunkDataSource.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> calls.answer(method.getName())));
  }

  private static Object unexpected(String method) {
    throw new UnsupportedOperationException("JdbcIO is not expected to call " + method);
  }
}
