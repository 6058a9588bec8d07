package jompt.internal.tools.profile.sampling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jompt.internal.tools.profile.sampling.MonitorProbe.Sighting;
import jompt.ompt.Site;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.SiteShare;

/**
 * The waiting for {@code synchronized}, and its blame. The JVM has no hook for it, so this is an
 * estimate from samples, put in the form of the exact figures of other locks.
 */
public final class Monitors {
  static final int MAX_NAMES = 64;
  private static final int MAX_PATHS = 32;
  private static final int MAX_REMEMBERED = 256;
  private static final int FRAMES = 3;
  private static final String PREFIX = "synchronized at ";

  private static final class Account {
    long waitsSeen;
    long nanos;
    final Map<List<Site>, Long> waiters = new HashMap<>();
    final Map<List<Site>, Long> holders = new HashMap<>();
  }

  private final Map<String, Account> accounts = new HashMap<>();
  private final Map<String, String> namesByMonitor = new HashMap<>();
  private final Map<Long, Long> lastWaitByThread = new HashMap<>();

  Monitors() {}

  /** Returns whether a lock's figures are such an estimate. Its count is then of the waits seen. */
  public static boolean isSampled(LockStatistics lock) {
    return lock.name().startsWith(PREFIX);
  }

  /** Adds a sample. A monitor is named by where it was first seen to be waited for. */
  void add(long threadId, List<Site> waiter, Sighting sighting, long nanos) {
    if (namesByMonitor.size() + lastWaitByThread.size() > MAX_REMEMBERED) {
      namesByMonitor.clear();
      lastWaitByThread.clear();
    }
    String name = namesByMonitor.computeIfAbsent(sighting.monitor(), key -> PREFIX + waiter.get(0));
    boolean fits = accounts.size() < MAX_NAMES || accounts.containsKey(name);
    Account account =
        accounts.computeIfAbsent(fits ? name : PREFIX + "other", key -> new Account());
    Long lastWait = lastWaitByThread.put(threadId, sighting.waitNumber());
    if (lastWait == null || lastWait != sighting.waitNumber()) {
      account.waitsSeen++;
    }
    account.nanos += nanos;
    charge(account.waiters, waiter, nanos);
    charge(account.holders, sighting.holder(), nanos);
  }

  /** Returns the monitors, with {@code totalNanos} shared among them as the samples were. */
  List<LockStatistics> read(long totalNanos) {
    long sampled = accounts.values().stream().mapToLong(account -> account.nanos).sum();
    double scale = (double) totalNanos / Math.max(1, sampled);
    List<LockStatistics> locks = new ArrayList<>();
    accounts.forEach(
        (name, account) -> {
          List<Long> counts = new ArrayList<>(Histogram.EMPTY.bucketCounts());
          counts.set(0, account.waitsSeen);
          Histogram waits = new Histogram(counts, Math.round(scale * account.nanos));
          locks.add(
              new LockStatistics(
                  name, waits, shares(account.waiters, scale), shares(account.holders, scale)));
        });
    return locks;
  }

  private static void charge(Map<List<Site>, Long> paths, List<Site> frames, long nanos) {
    List<Site> path = List.copyOf(frames.subList(0, Math.min(FRAMES, frames.size())));
    if (!path.isEmpty()) {
      boolean fits = paths.size() < MAX_PATHS || paths.containsKey(path);
      paths.merge(fits ? path : List.of(Site.ofClass("other")), nanos, Long::sum);
    }
  }

  private static List<SiteShare> shares(Map<List<Site>, Long> paths, double scale) {
    return paths.entrySet().stream()
        .map(path -> new SiteShare(path.getKey(), Math.round(scale * path.getValue())))
        .toList();
  }
}
