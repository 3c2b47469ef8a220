package dev.waybill.connectors.compute;

/**
 * Why a value cannot be computed. The message holds none of a row's values, which may be secret.
 */
final class Uncomputable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Uncomputable(String reason) {
    super(reason, null, false, false);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
