package jompt.internal.tools.profile.cpu;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jompt.ompt.statistics.Identity;

/**
 * Sampled time by topic, subject and call path. Once it is full, new paths and subjects are left
 * out of the key.
 */
public final class Tally {
  /** The subject of what has none. */
  public static final Identity NOTHING = Identity.named("");

  private static final int MAX_KEYS = 1_000;
  private static final int MAX_KEYS_WITHOUT_PATH = 500;

  private record Key(Topic topic, Identity subject, CallPath path) {}

  private final Map<Key, Long> sums = new HashMap<>();
  private long dropped;

  /** Adds to a topic that has no subject. */
  public void add(Topic topic, long amount) {
    add(topic, NOTHING, amount);
  }

  /** Adds to one subject's total. */
  public void add(Topic topic, Identity subject, long amount) {
    add(topic, subject, CallPath.NONE, amount);
  }

  /** Adds to one path of one subject. */
  public void add(Topic topic, Identity subject, CallPath path, long amount) {
    if (amount == 0) {
      return;
    }
    Key key = new Key(topic, subject, path);
    if (sums.size() >= MAX_KEYS && !sums.containsKey(key)) {
      key = new Key(topic, subject, CallPath.NONE);
      if (sums.size() >= MAX_KEYS + MAX_KEYS_WITHOUT_PATH && !sums.containsKey(key)) {
        key = new Key(topic, NOTHING, CallPath.NONE);
      }
      dropped += key.subject.equals(subject) && path.equals(CallPath.NONE) ? 0 : 1;
    }
    sums.merge(key, amount, Long::sum);
  }

  void addAll(Tally other) {
    other.sums.forEach((key, amount) -> add(key.topic, key.subject, key.path, amount));
  }

  long dropped() {
    return dropped;
  }

  /** Returns a topic's sum. */
  public long total(Topic topic) {
    return Math.max(0, entries(topic).mapToLong(Map.Entry::getValue).sum());
  }

  /** Returns a topic's sum for one subject. */
  public long total(Topic topic, Identity subject) {
    return Math.max(0, bySubject(topic).getOrDefault(subject, 0L));
  }

  /** Returns a topic's sums by subject. */
  public Map<Identity, Long> bySubject(Topic topic) {
    return entries(topic)
        .collect(Collectors.toMap(entry -> entry.getKey().subject, Map.Entry::getValue, Long::sum));
  }

  /** Returns a topic's sums by path, for some subjects. */
  public Map<CallPath, Long> byPath(Topic topic, Predicate<Identity> subjects) {
    return entries(topic)
        .filter(
            entry ->
                subjects.test(entry.getKey().subject) && !entry.getKey().path.equals(CallPath.NONE))
        .collect(Collectors.toMap(entry -> entry.getKey().path, Map.Entry::getValue, Long::sum));
  }

  /** Returns a topic's sums by path. */
  public Map<CallPath, Long> byPath(Topic topic) {
    return byPath(topic, subject -> true);
  }

  /** Returns the CPU time that stacks stand for. */
  public long sampledCpu() {
    return total(Topic.RUNS_ALONE) + total(Topic.RUNS_IN_COMPANY) + total(Topic.SPINS);
  }

  /** Returns the share of CPU time that was spinning. */
  public double spinShare() {
    return (double) total(Topic.SPINS) / Math.max(1, sampledCpu());
  }

  /** Returns the most CPU time under any one monitor in a region, or with an empty name, in all. */
  public long mostUnderOneMonitor(String region) {
    return bySubject(Topic.UNDER_MONITOR).entrySet().stream()
        .filter(
            monitor ->
                monitor.getKey().label().equals(region) && !monitor.getKey().name().isEmpty())
        .mapToLong(Map.Entry::getValue)
        .max()
        .orElse(0);
  }

  private Stream<Map.Entry<Key, Long>> entries(Topic topic) {
    return sums.entrySet().stream().filter(entry -> entry.getKey().topic == topic);
  }
}
