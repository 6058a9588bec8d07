package jompt.ompt.statistics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Subtracts lists of counters, entry by entry. */
final class Shares {
  private Shares() {}

  /** Keeps the later list's order. An entry that the earlier one lacks stays as it is. */
  static <T> List<T> minus(
      List<T> later, List<T> earlier, Function<T, Object> key, BinaryOperator<T> minus) {
    Map<Object, T> before = new HashMap<>();
    for (T each : earlier) {
      before.put(key.apply(each), each);
    }
    List<T> differences = new ArrayList<>();
    for (T each : later) {
      T old = before.get(key.apply(each));
      differences.add(old == null ? each : minus.apply(each, old));
    }
    return List.copyOf(differences);
  }

  /** Leaves out the places that have no part in the difference, and puts the greatest first. */
  static List<SiteShare> minus(List<SiteShare> later, List<SiteShare> earlier) {
    return minus(
            later,
            earlier,
            SiteShare::frames,
            (now, then) -> new SiteShare(now.frames(), minus(now.nanos(), then.nanos())))
        .stream()
        .filter(share -> share.nanos() > 0)
        .sorted(Comparator.comparingLong(SiteShare::nanos).reversed())
        .toList();
  }

  static <K> Map<K, Long> minus(Map<K, Long> later, Map<K, Long> earlier) {
    Map<K, Long> differences = new LinkedHashMap<>(later);
    differences.replaceAll((key, count) -> minus(count, earlier.getOrDefault(key, 0L)));
    return Collections.unmodifiableMap(differences);
  }

  /** A counter is lower than before only if its name has expired and come back. */
  static long minus(long later, long earlier) {
    return later < earlier ? later : later - earlier;
  }
}
