package dev.waybill.pipeline.engines.tsql;

import java.sql.SQLException;

/** The errors that the stand-ins raise, with each engine's number for them. */
public enum Fault {
  /** Also whatever is not known to be valid. */
  SYNTAX(102, 102),
  NO_OBJECT(208, 208),
  EXISTS(2714, 2714),
  INDEX_EXISTS(1913, 1913),
  DENIED(229, 10330),
  NULL(515, 233),
  DUPLICATE(2627, 2601),
  ORPHAN(547, 546),
  TRUNCATION(8152, 9502),
  OVERFLOW(8115, 247),
  CONVERSION(241, 249),
  IDENTITY_OFF(544, 584),
  IDENTITY_ON(545, 585),
  IDENTITY_ELSEWHERE(8107, 7742),
  TWO_IDENTITIES(2744, 2763),
  UNFIT_KEY(1919, 1903),
  NO_PARENT_KEY(1776, 1712),
  CASCADE_PATHS(1785, 102),
  NO_SNAPSHOTS(3952, 102),
  IN_TRANSACTION(3951, 2762),
  LOCK_TIMEOUT(1222, 12205),
  DEADLOCK(1205, 1205);

  public final int sqlServer;
  public final int sybase;

  Fault(int sqlServer, int sybase) {
    this.sqlServer = sqlServer;
    this.sybase = sybase;
  }

  /** A fault on its way to the driver, which gives it a number. */
  public static final class Raised extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final Fault fault;

    private Raised(Fault fault, String message) {
      super(message);
      this.fault = fault;
    }
  }

  public Raised because(String message) {
    return new Raised(this, message);
  }

  public void unless(boolean fine, String message) {
    if (!fine) {
      throw because(message);
    }
  }

  static Raised of(SQLException stored) {
    for (Throwable cause = stored; cause != null; cause = cause.getCause()) {
      if (cause instanceof Raised raised) {
        return raised;
      }
    }
    Fault fault =
        switch (stored.getErrorCode()) {
          case 23505 -> DUPLICATE;
          case 23503, 23506 -> ORPHAN;
          case 22001, 22003, 22004 -> OVERFLOW;
          case 42102, 42103, 42104, 90079 -> NO_OBJECT;
          case 50200, 90131 -> LOCK_TIMEOUT;
          case 40001 -> DEADLOCK;
          default -> SYNTAX;
        };
    return fault.because(stored.getMessage().replaceFirst("(?s); SQL statement.*", ""));
  }
}
