package dev.waybill.options;

import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A handle to a password that this process holds, so that no serialized form contains it. */
public record Secret(int handle) implements Serializable {
  private static final AtomicInteger LAST_HANDLE = new AtomicInteger();
  private static final Map<Integer, String> VALUES = new ConcurrentHashMap<>();
  private static final Map<String, Secret> HANDLES = new ConcurrentHashMap<>();

  public static Secret of(String value) {
    return HANDLES.computeIfAbsent(
        value,
        unseen -> {
          int handle = LAST_HANDLE.incrementAndGet();
          VALUES.put(handle, unseen);
          return new Secret(handle);
        });
  }

  public String reveal() {
    String value = VALUES.get(handle);
    if (value == null) {
      throw new Refusal("The password was given to another process. Run on the direct runner.");
    }
    return value;
  }

  @Override
  public String toString() {
    return "***";
  }
}
