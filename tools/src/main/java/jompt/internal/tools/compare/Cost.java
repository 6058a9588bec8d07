package jompt.internal.tools.compare;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The time that one run spent on one thing.
 *
 * @param count the tasks, waits, phases or runs that it is spread over; 0 if not known
 * @param causes the seconds that are blamed on each site or thread
 */
record Cost(String name, double seconds, double count, Map<String, Double> causes) {
  static final Cost NONE = new Cost("", 0, 0, Map.of());

  /** Adds a cost whose name differs only in its line. The larger one gives the name. */
  Cost plus(Cost other) {
    Map<String, Double> all = new HashMap<>(causes);
    other.causes.forEach((cause, blamed) -> all.merge(cause, blamed, Double::sum));
    return new Cost(
        seconds >= other.seconds ? name : other.name,
        seconds + other.seconds,
        count + other.count,
        all);
  }

  /** Returns the cause whose blame grew most since an older cost, scaled to this run's length. */
  Optional<String> causeThatGrew(Cost older, double scale) {
    Map<String, Double> growth = new TreeMap<>();
    causes.forEach((cause, blamed) -> growth.merge(StableNames.of(cause), blamed, Double::sum));
    older.causes.forEach(
        (cause, blamed) -> growth.merge(StableNames.of(cause), -blamed * scale, Double::sum));
    return causes.keySet().stream()
        .max(
            Comparator.comparing((String cause) -> growth.getOrDefault(StableNames.of(cause), 0.0))
                .thenComparing(cause -> causes.getOrDefault(cause, 0.0)));
  }
}
