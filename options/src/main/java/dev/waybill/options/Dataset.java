package dev.waybill.options;

/** Two queries that should give the same rows. */
public record Dataset(String name, String sourceQuery, String targetQuery, Pairing pairing) {
  /** The column that is a dataset's key, unless another is given. */
  public static final String KEY_COLUMN = "MigrationKey";

  /** How the two queries' columns pair up. */
  public enum Pairing {
    NAME,
    POSITION
  }
}
