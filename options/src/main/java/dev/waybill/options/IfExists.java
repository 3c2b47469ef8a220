package dev.waybill.options;

/** What to do with a target table that already holds rows. */
public enum IfExists {
  FAIL,
  REPLACE,
  APPEND
}
