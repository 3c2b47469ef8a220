package dev.waybill.pipeline.engines.oracle.standin;

import java.time.LocalDateTime;
import java.util.Map;
import java.util.TreeMap;

/**
 * SCNs, and the coarse map between them and time. Time passes only as a client asks for it or for a
 * snapshot, so that what was just done stays recent however slow the test is.
 */
final class Clock {
  private static final int SECONDS_BETWEEN_ENTRIES = 3;

  long scn = 9_000_000_000_000L;
  private LocalDateTime time = LocalDateTime.of(2024, 1, 1, 0, 0);
  private final TreeMap<Long, LocalDateTime> entries = new TreeMap<>(Map.of(0L, time));

  /** Lets time pass, and gives the current SCN. */
  long tick() {
    time = time.plusSeconds(2);
    if (!time.isBefore(timeOf(scn).plusSeconds(SECONDS_BETWEEN_ENTRIES))) {
      entries.put(++scn, time);
    }
    return scn;
  }

  LocalDateTime now() {
    tick();
    return time;
  }

  LocalDateTime peek() {
    return time;
  }

  LocalDateTime timeOf(long past) {
    return entries.floorEntry(past).getValue();
  }

  long scnAt(LocalDateTime moment) {
    return entries.descendingMap().entrySet().stream()
        .filter(entry -> !entry.getValue().isAfter(moment))
        .findFirst()
        .orElseThrow()
        .getKey();
  }
}
