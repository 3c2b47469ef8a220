package dev.waybill.connectors.firebird;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.firebirdsql.gds.ISCConstants;

/**
 * What Firebird's errors mean. Jaybird gives one code of a chain, so some show only in its words.
 */
final class FirebirdErrors {
  private static final Pattern DONE_ALREADY =
      Pattern.compile(
          "(Table|Index|Sequence) .* already exists|second PRIMARY KEY|CONSTRAINT .* does not exist");
  private static final Pattern BLOCKED =
      Pattern.compile("lock time-out|lock conflict|object .* is in use");

  private FirebirdErrors() {}

  static String words(SQLException e) {
    return String.valueOf(e.getMessage())
        .replaceAll(" \\[SQLState:.*]|; At block line: \\d+, col: \\d+", "");
  }

  static boolean saysDoneAlready(SQLException e) {
    return words(e).startsWith("unsuccessful metadata update")
        && DONE_ALREADY.matcher(words(e)).find();
  }

  static boolean saysBlocked(SQLException e) {
    return BLOCKED.matcher(words(e)).find();
  }

  static boolean saysDenied(SQLException e) {
    return e.getErrorCode() == ISCConstants.isc_no_priv;
  }

  /** A missing file and a wait that ran out have the SQLStates of errors that pass. */
  static boolean isFinal(SQLException e) {
    return e.getErrorCode() == ISCConstants.isc_io_error || saysBlocked(e);
  }

  static String remedy(SQLException e) {
    if (saysBlocked(e) || words(e).contains("update conflicts")) {
      return "Another connection is using the table: MON$ATTACHMENTS lists them. End its transaction, or raise --lock-timeout.";
    }
    if (words(e).contains("Error while trying to open file")) {
      return "Name an alias, as in firebird://host/shop, or a whole path on the server, as in firebird://host//data/shop.fdb.";
    }
    if (e.getErrorCode() == ISCConstants.isc_foreign_key) {
      return "Firebird also checks deleted rows that an older transaction might still see. If this is one, end that transaction.";
    }
    if (words(e).matches("(?s).*(PRIMARY or UNIQUE KEY|duplicate value).* = '.*")) {
      return "To Firebird, texts that differ only in trailing spaces are one key.";
    }
    if (saysDenied(e)) {
      return "Grant that right, or name a role that has it by adding ?roleName=ROLE to the address.";
    }
    return words(e).contains("key size exceeds")
        ? "Give the key's text columns shorter types with --type, or the database larger pages."
        : "";
  }
}
