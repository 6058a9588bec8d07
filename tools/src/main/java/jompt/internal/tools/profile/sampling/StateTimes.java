package jompt.internal.tools.profile.sampling;

import java.util.Map;
import java.util.function.Predicate;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.Statistics;

/** Adds up the time that threads have spent in some states. */
public final class StateTimes {
  private StateTimes() {}

  /** Returns the nanoseconds of one pool's threads. */
  public static long of(PoolStatistics pool, Predicate<ThreadState> states) {
    return pool.stateNanos().entrySet().stream()
        .filter(state -> states.test(state.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  /** Returns the nanoseconds of all threads. */
  public static long of(Statistics statistics, Predicate<ThreadState> states) {
    return statistics.pools().stream().mapToLong(pool -> of(pool, states)).sum();
  }
}
