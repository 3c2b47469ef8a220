package dev.waybill.connectors.oracle;

import dev.waybill.connectors.Failure;
import java.sql.SQLException;
import java.util.Locale;

/** What Oracle's error numbers mean for a run. Its SQLStates say too little. */
final class OracleErrors {
  static final int DEFINITION_CHANGED = 1466;
  private static final String MOVED =
      "A table was altered, truncated or moved after the snapshot was taken. Hold off DDL, and run again.";

  private OracleErrors() {}

  /** Oracle says that an object is missing to a user who has no right to it at all. */
  static boolean isDenial(SQLException e) {
    return switch (e.getErrorCode()) {
      case 904, 942, 1031, 41900 -> true;
      default -> false;
    };
  }

  static boolean saysExists(SQLException e) {
    return switch (e.getErrorCode()) {
      // A name, an index's columns, a primary key, a unique key, a constraint's name, a foreign
      // key.
      case 955, 1408, 2260, 2261, 2264, 2275 -> true;
      default -> false;
    };
  }

  static Failure.Cause cause(SQLException e) {
    return switch (e.getErrorCode()) {
      // A duplicate, a NULL, a check or a foreign key, as rows are written or a key is built.
      case 1, 1400, 1407, 1452, 2290, 2291, 2292, 2298, 2299, 2437 -> Failure.Cause.BAD_ROW;
      // Too large, no ROWID, no partition, no XML, no JSON.
      case 1410, 1426, 1438, 1461, 1873, 12899, 14400, 31011, 40441 -> Failure.Cause.BAD_ROW;
      // A deadlock, a killed session, a server that restarts, a broken connection, a busy listener.
      case 60, 28, 1033, 1089, 3113, 3114, 3135, 17002, 17008, 17410, 12516, 12519, 12520 ->
          Failure.Cause.TRANSIENT;
      default -> Failure.Cause.FINAL;
    };
  }

  static String remedy(SQLException e, String role) {
    return switch (e.getErrorCode()) {
      case 1555 ->
          "The server no longer has the undo for the snapshot. Raise UNDO_RETENTION past the run's length, with room in the undo tablespace, or copy fewer tables at a time. Then run again.";
      case 22924 ->
          "The server no longer has a LOB's version for the snapshot. Raise that LOB's RETENTION or PCTVERSION, or stop its writers. Then run again.";
      case DEFINITION_CHANGED, 8103, 10632 -> MOVED;
      case 1410 -> role.equals("source") ? MOVED : "";
      case 8180, 8181 ->
          "This server does not know the snapshot's SCN. Use an address that reaches one database, not a primary and its standby by turns, and run again.";
      case 942 ->
          "If it exists, this user has no right to it. As its owner: GRANT SELECT ON the table TO this user.";
      case 1031, 41900 ->
          "Reading needs SELECT on each table, and FLASHBACK too unless the address has snapshot=transaction. Loading needs INSERT, DELETE and ALTER, and creating needs CREATE TABLE and CREATE SEQUENCE.";
      case 8187 -> "A query with an AS OF of its own needs snapshot=transaction in the address.";
      case 1005, 1017 ->
          "Check the user and the password, which is taken from the address, a password file or WAYBILL_%s_PASSWORD."
              .formatted(role.toUpperCase(Locale.ROOT));
      case 1045 -> "As an administrator: GRANT CREATE SESSION TO this user.";
      case 12505, 12514 ->
          "The address must end in a service that the listener knows: lsnrctl services lists them. For a SID, write jdbc:oracle:thin:USER/PASSWORD@HOST:PORT:SID.";
      case 12541, 12170, 17002, 17868 ->
          "Check the host and port, and that the listener is running.";
      case 1536, 1950 ->
          "As an administrator: ALTER USER the table's owner QUOTA UNLIMITED ON that tablespace.";
      case 18, 20, 2391 -> "Lower --jobs, or raise the limit on sessions.";
      case 54 ->
          "Another session has the table locked. End its transaction, or raise --lock-timeout.";
      case 16000 -> "This database is read-only. Write to its primary.";
      default -> "";
    };
  }

  /** Newer drivers add a link to every message. */
  static String words(SQLException e) {
    return String.valueOf(e.getMessage())
        .replaceAll(
            "\\s*(Help: )?https://docs\\.oracle\\.com/error-help/\\S*|\\s*\\(CONNECTION_ID=[^)]*\\)",
            "");
  }
}
