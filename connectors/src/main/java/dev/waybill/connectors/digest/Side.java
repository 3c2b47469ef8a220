package dev.waybill.connectors.digest;

/** One of the two databases under comparison. */
public enum Side {
  SOURCE,
  TARGET
}
