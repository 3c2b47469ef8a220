package dev.waybill.options;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;

/**
 * How rows are compared.
 *
 * @param samples how many differing rows to keep per table
 * @param percent how much of each table to compare, by the hash of its key
 * @param recheckAfter how long to wait before differing keys are read again; zero for never
 */
public record ProofSettings(Hashing hashing, int samples, BigDecimal percent, Duration recheckAfter)
    implements Serializable {
  public static final BigDecimal EVERYTHING = BigDecimal.valueOf(100);
  private static final int MOST_SAMPLES = 100_000;

  /** Where rows are hashed. */
  public enum Hashing {
    /** In the servers where that is sound, and in Waybill otherwise. */
    AUTO,
    CLIENT
  }

  public ProofSettings {
    if (samples < 0 || samples > MOST_SAMPLES) {
      throw new Refusal("--samples must be from 0 to " + MOST_SAMPLES + ".");
    }
    if (percent.signum() <= 0 || percent.compareTo(EVERYTHING) > 0) {
      throw new Refusal("--sample must be above 0 and at most 100, in percent.");
    }
    if (recheckAfter.isNegative()) {
      throw new Refusal("--recheck-after must be 0 or more seconds.");
    }
  }

  public boolean isSample() {
    return percent.compareTo(EVERYTHING) < 0;
  }
}
