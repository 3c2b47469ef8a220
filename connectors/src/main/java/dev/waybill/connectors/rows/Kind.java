package dev.waybill.connectors.rows;

/**
 * How a cell's bytes are laid out. Numbers are big-endian; times count from 2000-01-01, and end in
 * 16 bits of nanoseconds if they have any.
 */
public enum Kind {
  BOOLEAN,
  INT16,
  INT32,
  INT64,
  FLOAT32,
  FLOAT64,
  /** Digit count, weight, sign and display scale, then base-10000 digits; 16 bits each. */
  DECIMAL,
  /** UTF-8. */
  TEXT,
  /** UTF-8 of a fixed width, whose trailing spaces mean nothing. */
  PADDED_TEXT,
  BYTES,
  UUID,
  /** 32 bits of days; the extreme values are the infinities. */
  DATE,
  /** 64 bits of microseconds since midnight; in some engines negative, or beyond a day. */
  TIME,
  /** 64 bits of wall-clock microseconds; the extreme values are the infinities. */
  TIMESTAMP,
  /** As {@link #TIMESTAMP}, in UTC. */
  INSTANT,
  /** UTF-8, kept as written. */
  JSON,
  /** The version byte 1, then UTF-8. The server keeps the value, not its spelling. */
  JSONB,
  /** The engine's own binary form, which only the same type on the same engine can read. */
  NATIVE,
  /** The engine's own text form, in UTF-8. */
  NATIVE_TEXT,
  /** 64 bits of microseconds, then 32 of days and 32 of months. */
  INTERVAL,
  /** A type that Waybill can neither read nor write. */
  UNMAPPED;

  public boolean isNumber() {
    return switch (this) {
      case INT16, INT32, INT64, FLOAT32, FLOAT64, DECIMAL -> true;
      default -> false;
    };
  }

  public boolean isTime() {
    return this == DATE || this == TIME || this == TIMESTAMP || this == INSTANT;
  }

  public boolean isMoment() {
    return this == DATE || this == TIMESTAMP || this == INSTANT;
  }

  public boolean isText() {
    return this == TEXT || this == PADDED_TEXT;
  }
}
