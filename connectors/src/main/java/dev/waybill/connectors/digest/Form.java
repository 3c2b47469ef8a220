package dev.waybill.connectors.digest;

import dev.waybill.connectors.rows.Kind;
import dev.waybill.connectors.values.Floats;
import java.util.Optional;
import java.util.UUID;

/** The encoding in which both sides of a column meet. */
public enum Form {
  /** The cell's own bytes. */
  BYTES,
  /** The value's text, less a fixed-width text's padding. */
  TEXT,
  /** An exact decimal, whatever its scale. A float counts as its shortest decimal. */
  NUMBER,
  /** The bits of a double, with one NaN. */
  FLOAT,
  /** Microseconds from 2000-01-01, taking a wall clock as UTC. */
  MOMENT,
  /** Sixteen bytes. */
  UUID,
  /** JSON's normal form. */
  JSON,
  /** Months, days and the rest, apart. A time of day has neither months nor days. */
  INTERVAL;

  static Optional<Form> of(Kind source, Kind target) {
    if (source == Kind.UNMAPPED || target == Kind.UNMAPPED) {
      return Optional.empty();
    }
    if (target == Kind.UUID && (source == Kind.UUID || source.isText())) {
      return Optional.of(UUID);
    }
    if ((target == Kind.JSONB && (source == Kind.JSON || source.isText()))
        || (source == Kind.JSONB && target == Kind.JSON)) {
      return Optional.of(JSON);
    }
    if (source.isText() || target.isText()) {
      return Optional.of(TEXT);
    }
    if (isNumber(source) && isNumber(target)) {
      boolean binary = source != Kind.DECIMAL && target != Kind.DECIMAL;
      boolean floating = Floats.includes(source) || Floats.includes(target);
      return Optional.of(binary && floating ? FLOAT : NUMBER);
    }
    if (source.isMoment() && target.isMoment()) {
      return Optional.of(MOMENT);
    }
    if (isSpan(source) && isSpan(target) && (source == Kind.INTERVAL || target == Kind.INTERVAL)) {
      return Optional.of(INTERVAL);
    }
    if (source != target) {
      return Optional.empty();
    }
    return Optional.of(source == Kind.BYTES || source == Kind.TIME ? BYTES : TEXT);
  }

  private static boolean isNumber(Kind kind) {
    return kind.isNumber() || kind == Kind.BOOLEAN;
  }

  private static boolean isSpan(Kind kind) {
    return kind == Kind.TIME || kind == Kind.INTERVAL;
  }
}
