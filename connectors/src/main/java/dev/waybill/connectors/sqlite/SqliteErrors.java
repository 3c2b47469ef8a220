package dev.waybill.connectors.sqlite;

import dev.waybill.connectors.Failure;
import java.sql.SQLException;
import java.util.Optional;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** What SQLite's result codes mean for a run. The driver gives no SQL states. */
final class SqliteErrors {
  private SqliteErrors() {}

  /** Without the extended code's detail. */
  private static SQLiteErrorCode code(SQLException e) {
    return e instanceof SQLiteException
        ? SQLiteErrorCode.getErrorCode(e.getErrorCode())
        : SQLiteErrorCode.UNKNOWN_ERROR;
  }

  private static boolean is(SQLException e, SQLiteErrorCode extended) {
    return e instanceof SQLiteException own && own.getResultCode() == extended;
  }

  static boolean lacksSideFile(SQLException e) {
    return code(e) == SQLiteErrorCode.SQLITE_CANTOPEN
        || is(e, SQLiteErrorCode.SQLITE_READONLY_DIRECTORY);
  }

  static Optional<Failure.Cause> cause(SQLException e) {
    return switch (code(e)) {
      case SQLITE_CONSTRAINT, SQLITE_MISMATCH, SQLITE_TOOBIG -> Optional.of(Failure.Cause.BAD_ROW);
      // A transaction that has read is refused the write lock at once, where waiting could
      // deadlock.
      case SQLITE_BUSY -> Optional.of(Failure.Cause.TRANSIENT);
      default -> Optional.empty();
    };
  }

  static String remedy(SQLException e) {
    if (is(e, SQLiteErrorCode.SQLITE_READONLY_ROLLBACK)) {
      return "A program died while it wrote to the file. Let SQLite undo that, as with: sqlite3 FILE .tables";
    }
    return switch (code(e)) {
      case SQLITE_NOTADB -> "Check the path. Waybill reads SQLite 3 files that are not encrypted.";
      case SQLITE_CORRUPT -> "Restore the file, or salvage it with the sqlite3 shell's .recover.";
      case SQLITE_BUSY ->
          "Another connection has a transaction open on the file. End it, or raise --lock-timeout.";
      case SQLITE_CANTOPEN, SQLITE_READONLY ->
          "Check the permissions of the file, of its -wal and -shm files and of their folder.";
      case SQLITE_FULL -> "Free space beside the file, and in the folder that SQLITE_TMPDIR names.";
      default -> "";
    };
  }

  /** The driver writes "[CODE] its own gloss (SQLite's words)". */
  static String words(SQLException e) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof SQLiteException own) {
      String gloss = own.getResultCode() + " (";
      if (message.startsWith(gloss) && message.endsWith(")")) {
        return message.substring(gloss.length(), message.length() - 1);
      }
    }
    return message;
  }
}
