package dev.waybill.pipeline.engines.oracle.standin;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.pipeline.engines.oracle.standin.Type.Sort;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.IntStream;
import oracle.sql.Datum;
import oracle.sql.NUMBER;
import oracle.sql.RAW;

/** A {@link ResultSet} and its metadata. A getter takes only the types that it is known to suit. */
final class Result {
  private final Instance server;
  private final String query;
  private final Session.Answer answer;
  private final int fetchSize;
  private final int count;
  private int row = -1;
  private int furthest;
  private boolean wasNull;

  Result(Instance server, String query, Session.Answer answer, int fetchSize, int maxRows) {
    this.server = server;
    this.query = query;
    this.answer = answer;
    this.fetchSize = fetchSize;
    this.count = Math.min(maxRows, answer.rows().size());
  }

  boolean next() {
    if (++row % fetchSize == 0) {
      server.beforeFetch.accept(query);
      synchronized (server) {
        answer.checks().forEach(Runnable::run);
      }
    }
    furthest = 0;
    return row < count;
  }

  private Type type(int column) {
    return answer.columns().get(column - 1).type();
  }

  /** A LONG is gone once it, a later column or any LOB's contents have been read. */
  private Object value(int column, boolean suits) {
    Ora.unless(
        suits || type(column).is(Sort.NULL), 17004, "Invalid column type " + type(column).sort());
    Ora.unless(
        !type(column).isLong() || column > furthest, 17027, "Stream has already been closed");
    furthest = Math.max(furthest, column);
    Object value = answer.rows().get(row)[column - 1];
    wasNull = value == null;
    return value;
  }

  private int find(String label) {
    return 1
        + IntStream.range(0, getColumnCount())
            .filter(i -> answer.columns().get(i).name().equalsIgnoreCase(label))
            .findFirst()
            .orElseThrow(() -> new Ora(17006, "Invalid column name"));
  }

  boolean wasNull() {
    return wasNull;
  }

  String getString(String label) {
    return getString(find(label));
  }

  String getString(int column) {
    Type type = type(column);
    Object value =
        value(
            column,
            type.is(Sort.NUMBER, Sort.ROWID, Sort.LONG)
                || (type.isOrdered() && type.sort().family.equals("text")));
    if (value instanceof String text && type.is(Sort.VARCHAR2, Sort.CHAR, Sort.LONG)) {
      return new String(server.bytes(text), server.charset());
    }
    return value == null
        ? null
        : value instanceof Octets place ? place.rowIdText() : Functions.text(value);
  }

  BigDecimal getBigDecimal(String label) {
    return getBigDecimal(find(label));
  }

  BigDecimal getBigDecimal(int column) {
    return (BigDecimal) value(column, type(column).is(Sort.NUMBER, Sort.FLOAT));
  }

  long getLong(int column) {
    return requireNonNullElse(getBigDecimal(column), BigDecimal.ZERO).longValueExact();
  }

  int getInt(int column) {
    return Math.toIntExact(getLong(column));
  }

  double getDouble(int column) {
    return (Double)
        requireNonNullElse(
            value(column, type(column).is(Sort.BINARY_DOUBLE, Sort.BINARY_FLOAT)), 0.0);
  }

  float getFloat(int column) {
    return (float) getDouble(column);
  }

  boolean getBoolean(int column) {
    return Boolean.TRUE.equals(value(column, type(column).is(Sort.BOOLEAN)));
  }

  byte[] getBytes(int column) throws SQLException {
    Ora.unless(
        server.givesStoredBytes || type(column).is(Sort.RAW, Sort.LONG_RAW),
        17004,
        "Invalid column type");
    Datum datum = getOracleObject(column);
    return datum == null ? null : datum.getBytes();
  }

  Datum getOracleObject(int column) throws SQLException {
    Object value =
        value(
            column,
            type(column)
                .is(
                    Sort.NUMBER,
                    Sort.FLOAT,
                    Sort.DATE,
                    Sort.TIMESTAMP,
                    Sort.MONTHS,
                    Sort.DAYS,
                    Sort.RAW,
                    Sort.LONG_RAW,
                    Sort.VARCHAR2,
                    Sort.CHAR));
    if (value instanceof Octets stored) {
      boolean noFraction =
          type(column).sort().family.equals("time") && stored.hex().endsWith("00000000");
      return new RAW(noFraction ? Arrays.copyOf(stored.bytes(), 7) : stored.bytes());
    }
    return value == null
        ? null
        : value instanceof String text
            ? new RAW(server.bytes(text))
            : new NUMBER((BigDecimal) value);
  }

  Clob getClob(int column) {
    return locator(Clob.class, value(column, type(column).is(Sort.CLOB, Sort.NCLOB)));
  }

  Blob getBlob(int column) {
    return locator(Blob.class, value(column, type(column).is(Sort.BLOB)));
  }

  private <T> T locator(Class<T> face, Object value) {
    if (value == null) {
      return null;
    }
    server.unfreedLobs.incrementAndGet();
    return Strict.as(face, new Locator(value));
  }

  /** A LOB. Using it takes the connection, on which no LONG can then be waiting. */
  final class Locator {
    private Object value;

    Locator(Object value) {
      this.value = value;
    }

    private Object contents() {
      Ora.unless(value != null, 17372, "Operation not allowed on a freed LOB");
      furthest = Integer.MAX_VALUE;
      return value;
    }

    long length() {
      return contents() instanceof Octets bytes
          ? bytes.hex().length() / 2
          : value.toString().length();
    }

    String getSubString(long from, int length) {
      return contents().toString().substring((int) from - 1, (int) from - 1 + length);
    }

    byte[] getBytes(long from, int length) {
      return Arrays.copyOfRange(
          ((Octets) contents()).bytes(), (int) from - 1, (int) from - 1 + length);
    }

    void free() {
      value = null;
      server.unfreedLobs.decrementAndGet();
    }
  }

  ResultSetMetaData getMetaData() {
    return Strict.as(ResultSetMetaData.class, this);
  }

  int getColumnCount() {
    return answer.columns().size();
  }

  String getColumnLabel(int column) {
    return answer.columns().get(column - 1).name();
  }

  String getColumnTypeName(int column) {
    return type(column).resultName();
  }

  int getPrecision(int column) {
    Type type = type(column);
    return requireNonNullElse(type.size(), type.is(Sort.NUMBER) && type.scale() != null ? 38 : 0);
  }

  int getScale(int column) {
    return requireNonNullElse(
        type(column).scale(), type(column).is(Sort.NUMBER, Sort.FLOAT) ? -127 : 0);
  }

  void close() {}
}
