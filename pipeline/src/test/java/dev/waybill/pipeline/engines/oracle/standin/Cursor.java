package dev.waybill.pipeline.engines.oracle.standin;

import dev.waybill.pipeline.engines.oracle.standin.Type.Sort;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oracle.jdbc.OraclePreparedStatement;
import oracle.jdbc.OracleResultSet;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.Datum;
import oracle.sql.NUMBER;

/** A {@link PreparedStatement}, or a plain one. */
final class Cursor {
  private final Link link;
  private final Instance server;
  private final Map<Integer, Expr> binds = new HashMap<>();
  private final Set<Integer> national = new HashSet<>();
  private final List<Map<Integer, Expr>> batch = new ArrayList<>();
  private String text;
  private Tokens sql;
  private int fetchSize = 200;
  private int maxRows = Integer.MAX_VALUE;
  private int timeout;

  Cursor(Link link, String text) {
    this.link = link;
    this.server = link.session.server;
    if (text != null) {
      prepare(text);
    }
  }

  private void prepare(String statement) {
    text = statement;
    sql = server.tokens(statement);
    server.statements.add(statement);
  }

  private Session.Answer run(Map<Integer, Expr> values) throws InterruptedException {
    Session.Answer answer = link.session.execute(sql, values, timeout);
    if (link.getAutoCommit()) {
      link.session.commit();
    }
    return answer;
  }

  boolean execute(String statement) throws InterruptedException {
    prepare(statement);
    return run(binds).rows() != null;
  }

  ResultSet executeQuery(String query) throws InterruptedException {
    prepare(query);
    return executeQuery();
  }

  ResultSet executeQuery() throws InterruptedException {
    return Strict.as(
        OracleResultSet.class, new Result(server, text, run(binds), fetchSize, maxRows));
  }

  int executeUpdate() throws InterruptedException {
    return run(binds).count();
  }

  void addBatch() {
    batch.add(Map.copyOf(binds));
  }

  /** The rows before one that fails stay. */
  int[] executeBatch() throws InterruptedException, SQLException {
    int[] counts = new int[batch.size()];
    int done = 0;
    try {
      for (; done < counts.length; done++) {
        counts[done] = run(batch.get(done)).count();
      }
      return counts;
    } catch (Ora e) {
      throw new BatchUpdateException(e.getMessage(), "72000", e.code, Arrays.copyOf(counts, done));
    } finally {
      batch.clear();
    }
  }

  private void bind(int parameter, Sort sort, Object value) {
    Ora.unless(parameter >= 1 && parameter <= sql.parameters(), 17003, "Invalid column index");
    binds.put(parameter - 1, Expr.constant(Type.of(sort), value));
  }

  /** Text passes through the database's character set, unless it is marked as national first. */
  private void bindText(int parameter, Sort sort, String value) {
    bind(parameter, sort, national.contains(parameter) ? value : server.inCharacterSet(value));
  }

  void setFormOfUse(int parameter, short form) {
    if (form == OraclePreparedStatement.FORM_NCHAR) {
      national.add(parameter);
    }
  }

  void setNull(int parameter, int type) {
    bind(parameter, Sort.NULL, null);
  }

  void setString(int parameter, String value) {
    bindText(parameter, Sort.VARCHAR2, value);
  }

  void setFixedCHAR(int parameter, String value) {
    bindText(parameter, Sort.CHAR, value);
  }

  void setStringForClob(int parameter, String value) {
    setString(parameter, value);
  }

  void setBytes(int parameter, byte[] value) {
    bind(parameter, Sort.RAW, Octets.of(value));
  }

  void setBytesForBlob(int parameter, byte[] value) {
    setBytes(parameter, value);
  }

  @SuppressWarnings("deprecation")
  void setClob(int parameter, Clob value) throws SQLException {
    sql.require(((oracle.sql.CLOB) value).isEmptyLob());
    bind(parameter, Sort.CLOB, "");
  }

  @SuppressWarnings("deprecation")
  void setBlob(int parameter, Blob value) throws SQLException {
    sql.require(((oracle.sql.BLOB) value).isEmptyLob());
    bind(parameter, Sort.BLOB, new Octets(""));
  }

  void setBoolean(int parameter, boolean value) {
    bind(parameter, Sort.BOOLEAN, value);
  }

  void setLong(int parameter, long value) {
    bind(parameter, Sort.NUMBER, BigDecimal.valueOf(value));
  }

  /** The driver's own class rounds it, as it would on its way. */
  void setBigDecimal(int parameter, BigDecimal value) throws SQLException {
    bind(parameter, Sort.NUMBER, new NUMBER(value).bigDecimalValue());
  }

  void setObject(int parameter, Object value) throws SQLException {
    switch (value.getClass().getName()) {
      case "java.lang.String" -> setString(parameter, (String) value);
      case "java.lang.Integer", "java.lang.Long" ->
          setLong(parameter, ((Number) value).longValue());
      case "oracle.sql.BINARY_FLOAT" ->
          bind(parameter, Sort.BINARY_FLOAT, (double) ((BINARY_FLOAT) value).floatValue());
      case "oracle.sql.BINARY_DOUBLE" ->
          bind(parameter, Sort.BINARY_DOUBLE, ((BINARY_DOUBLE) value).doubleValue());
      // The server does not check these bytes, which is how corrupt dates come about.
      case "oracle.sql.DATE", "oracle.sql.TIMESTAMP" ->
          bind(parameter, Sort.TIMESTAMP, Octets.time(((Datum) value).getBytes()));
      case "oracle.sql.TIMESTAMPTZ" ->
          bind(parameter, Sort.ZONED, Octets.time(((Datum) value).getBytes()));
      case "oracle.sql.INTERVALYM" ->
          bind(parameter, Sort.MONTHS, Octets.of(((Datum) value).getBytes()));
      case "oracle.sql.INTERVALDS" ->
          bind(parameter, Sort.DAYS, Octets.of(((Datum) value).getBytes()));
      default -> throw new Ora(17004, "Invalid column type " + value.getClass());
    }
  }

  void setFetchSize(int rows) {
    fetchSize = rows;
  }

  void setMaxRows(int rows) {
    maxRows = rows;
  }

  void setQueryTimeout(int seconds) {
    timeout = seconds;
  }

  void setEscapeProcessing(boolean on) {}

  void close() {}
}
