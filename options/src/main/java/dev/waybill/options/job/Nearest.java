package dev.waybill.options.job;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that was most likely meant. */
public final class Nearest {
  private Nearest() {}

  /** A sentence that begins with a space, or nothing if there are no names. */
  public static String hint(String typed, Collection<String> names) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    return names.stream()
        .min(Comparator.comparing((String name) -> LevenshteinDistance.getDefaultInstance().apply(wanted, name.toLowerCase(Locale.ROOT))).thenComparing(name -> name))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }
}
