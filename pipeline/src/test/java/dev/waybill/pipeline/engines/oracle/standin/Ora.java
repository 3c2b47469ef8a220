package dev.waybill.pipeline.engines.oracle.standin;

import java.sql.SQLException;

/** An error, under Oracle's number for it. */
final class Ora extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int code;

  Ora(int code, String words) {
    super("ORA-%05d: %s".formatted(code, words));
    this.code = code;
  }

  static void unless(boolean fine, int code, String words) {
    if (!fine) {
      throw new Ora(code, words);
    }
  }

  SQLException checked() {
    return new SQLException(
        getMessage() + "\n\nhttps://docs.oracle.com/error-help/db/ora-%05d/".formatted(code),
        "72000",
        code,
        this);
  }
}
