package dev.waybill.pipeline.plan;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Pairs names exactly, and then ignoring case where that leaves no doubt. */
final class Names {
  private Names() {}

  static <N> Map<N, N> pair(Collection<N> wanted, Collection<N> present) {
    Set<N> free = new HashSet<>(present);
    Map<N, N> pairs = new HashMap<>();
    wanted.stream().filter(free::remove).forEach(name -> pairs.put(name, name));
    if (pairs.size() < wanted.size() && !free.isEmpty()) {
      Map<String, List<N>> candidates = free.stream().collect(groupingBy(Names::fold));
      wanted.stream()
          .filter(name -> !pairs.containsKey(name))
          .collect(groupingBy(Names::fold))
          .forEach(
              (folded, names) -> {
                List<N> alike = candidates.getOrDefault(folded, List.of());
                if (names.size() == 1 && alike.size() == 1) {
                  pairs.put(names.get(0), alike.get(0));
                }
              });
    }
    return pairs;
  }

  private static String fold(Object name) {
    return name.toString().toLowerCase(Locale.ROOT);
  }
}
