package dev.waybill.pipeline.engines.oracle.standin;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import oracle.jdbc.OraclePreparedStatement;

/** A {@link Connection}. */
final class Link {
  final Session session;
  private final Map<Savepoint, Integer> savepoints = new HashMap<>();
  private boolean autoCommit = true;

  Link(Session session) {
    this.session = session;
  }

  Statement createStatement() {
    return Strict.as(Statement.class, new Cursor(this, null));
  }

  PreparedStatement prepareStatement(String sql) {
    return Strict.as(OraclePreparedStatement.class, new Cursor(this, sql));
  }

  DatabaseMetaData getMetaData() {
    return Strict.as(DatabaseMetaData.class, this);
  }

  int getDatabaseMajorVersion() {
    return session.server.version;
  }

  boolean getAutoCommit() {
    return autoCommit;
  }

  void setAutoCommit(boolean on) {
    autoCommit = on;
  }

  void commit() {
    requireTransaction();
    session.commit();
  }

  void rollback() {
    requireTransaction();
    session.rollback();
  }

  Savepoint setSavepoint(String name) {
    requireTransaction();
    Savepoint savepoint = Strict.as(Savepoint.class, name);
    savepoints.put(savepoint, session.mark());
    return savepoint;
  }

  void rollback(Savepoint savepoint) {
    session.rollback(savepoints.get(savepoint));
  }

  private void requireTransaction() {
    Ora.unless(!session.closed, 17008, "Closed connection");
    Ora.unless(!autoCommit, 17273, "Could not commit or roll back with auto-commit enabled");
  }

  /** Oracle commits what is open at an orderly logout. */
  void close() {
    session.commit();
    session.closed = true;
  }

  void abort(Executor executor) {
    session.closed = true;
    executor.execute(session::rollback);
  }

  boolean isClosed() {
    return session.closed;
  }

  boolean isValid(int seconds) {
    return !session.closed;
  }

  boolean isReadOnly() {
    return false;
  }

  int getTransactionIsolation() {
    return Connection.TRANSACTION_READ_COMMITTED;
  }

  int getNetworkTimeout() {
    return 0;
  }

  void setNetworkTimeout(Executor executor, int millis) {}

  void clearWarnings() {}
}
