package jompt.internal.tools.profile.sampling;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.Statistics;

/**
 * Readings of each pool's time per activity. They are running totals, so the difference of any two
 * is exact, and thinning them out loses detail but no time.
 */
public final class Timeline {
  static final int MAX_READINGS = 240;
  static final int MAX_POOLS = 48;
  static final String OTHER_POOLS = "other";

  /**
   * The totals at one moment.
   *
   * @param nanosByPool for each pool, its time in each {@link Activity} by ordinal
   * @param threadsByPool how many threads each had
   */
  public record Reading(
      long uptimeNanos, Map<String, long[]> nanosByPool, Map<String, Integer> threadsByPool) {}

  private final Set<String> pools = new HashSet<>();
  private List<Reading> readings = new ArrayList<>(List.of(new Reading(0, Map.of(), Map.of())));
  private long spacing;

  Timeline(long firstSpacingNanos) {
    spacing = firstSpacingNanos;
  }

  /** Returns the time to leave between readings, which doubles whenever there are too many. */
  long spacingNanos() {
    return spacing;
  }

  void add(Statistics statistics) {
    readings.add(read(statistics));
    if (readings.size() > MAX_READINGS) {
      List<Reading> thinned = new ArrayList<>();
      for (int i = 0; i < readings.size(); i += 2) {
        thinned.add(readings.get(i));
      }
      readings = thinned;
      spacing *= 2;
    }
  }

  /** Returns the readings before {@code now}, and then that. */
  List<Reading> until(Statistics now) {
    List<Reading> all = new ArrayList<>();
    for (Reading reading : readings) {
      // A sliver at the end would show the counters' small lags as spikes.
      if (all.isEmpty() || reading.uptimeNanos() < now.uptimeNanos() - spacing / 4) {
        all.add(reading);
      }
    }
    all.add(read(now));
    return all;
  }

  @SuppressWarnings("EnumOrdinal") // An array for each pool keeps a long run's readings small.
  private Reading read(Statistics statistics) {
    Map<String, long[]> nanosByPool = new HashMap<>();
    Map<String, Integer> threadsByPool = new HashMap<>();
    for (PoolStatistics pool : statistics.pools()) {
      if (pools.size() < MAX_POOLS) {
        pools.add(pool.name());
      }
      String name = pools.contains(pool.name()) ? pool.name() : OTHER_POOLS;
      long[] nanos = nanosByPool.computeIfAbsent(name, key -> new long[Activity.values().length]);
      for (Map.Entry<ThreadState, Long> state : pool.stateNanos().entrySet()) {
        nanos[Activity.of(state.getKey()).ordinal()] += state.getValue();
      }
      for (int threads : pool.threads().values()) {
        threadsByPool.merge(name, threads, Integer::sum);
      }
    }
    return new Reading(statistics.uptimeNanos(), nanosByPool, threadsByPool);
  }
}
