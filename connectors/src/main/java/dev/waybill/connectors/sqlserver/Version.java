package dev.waybill.connectors.sqlserver;

import java.util.Set;

/** Which catalog views a server has. */
record Version(int major) {
  private static final Set<Integer> AZURE_EDITIONS = Set.of(5, 8);

  /** Azure calls itself 12, and has all that the newest has. */
  static Version of(String product, int edition) {
    return new Version(
        AZURE_EDITIONS.contains(edition)
            ? Integer.MAX_VALUE
            : Integer.parseInt(product.substring(0, product.indexOf('.'))));
  }

  /** Row-level security, masks, encrypted columns and temporal tables. */
  boolean isAtLeast2016() {
    return major >= 13;
  }

  /** A sequence says whether it has been used. */
  boolean isAtLeast2017() {
    return major >= 14;
  }

  /** UNMASK can be granted or denied for one column. */
  boolean isAtLeast2022() {
    return major >= 16;
  }
}
