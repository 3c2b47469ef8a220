package dev.waybill.connectors;

import org.jspecify.annotations.Nullable;

/** A part of a long value, with an ellipsis wherever some is left out. */
public final class Excerpt {
  private Excerpt() {}

  public static @Nullable String of(@Nullable String value, int from, int length) {
    if (value == null) {
      return null;
    }
    int start = boundary(value, from);
    int end = boundary(value, Math.min(value.length(), from + length));
    return (start > 0 ? "…" : "") + value.substring(start, end) + (end < value.length() ? "…" : "");
  }

  private static int boundary(String value, int index) {
    return index > 0 && index < value.length() && Character.isLowSurrogate(value.charAt(index))
        ? index - 1
        : index;
  }
}
