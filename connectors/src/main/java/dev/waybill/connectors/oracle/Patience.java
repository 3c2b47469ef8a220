package dev.waybill.connectors.oracle;

/**
 * Paces attempts at something that the server's clock, which ticks every three seconds, will cure.
 */
final class Patience {
  private static final long MOST_MILLIS = 15_000;
  private static final long LONGEST_PAUSE = 1000;

  private long paused;

  /** False, at once, when it is no use to wait any longer. */
  boolean pause() {
    long millis = Math.min(paused + 10, LONGEST_PAUSE);
    paused += millis;
    if (paused > MOST_MILLIS) {
      return false;
    }
    try {
      Thread.sleep(millis);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
