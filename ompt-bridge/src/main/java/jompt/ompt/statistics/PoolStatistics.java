package jompt.ompt.statistics;

import java.util.Map;
import java.util.OptionalLong;
import jompt.ompt.ThreadState;

/**
 * The pools of one identity, or a group of threads that belong to no pool.
 *
 * @param identity which they are
 * @param isPool false for a mere group of threads, whose task figures are all 0
 * @param threads how many of its threads are in each state now
 * @param stateNanos the time that its threads have spent in each state, waits under way included
 * @param size its workers now
 * @param queued its tasks that could start now. Those whose delay has not ended are left out.
 * @param submitted the tasks handed to it, rejected ones included
 * @param steals the fork/join tasks that one of its workers forked and another thread ran
 * @param maxSize how many workers it may have; empty if there is no limit or it is not known
 * @param queueCapacity how many tasks may wait; empty if there is no limit or it is not known
 */
public record PoolStatistics(
    Identity identity,
    boolean isPool,
    Map<ThreadState, Integer> threads,
    Map<ThreadState, Long> stateNanos,
    int size,
    long queued,
    long submitted,
    long steals,
    OptionalLong maxSize,
    OptionalLong queueCapacity) {
  /** Returns the identity's label, as in {@link jompt.ompt.OmptThread#group}. */
  public String name() {
    return identity.label();
  }

  PoolStatistics minus(PoolStatistics earlier) {
    return new PoolStatistics(
        identity,
        isPool,
        threads,
        Shares.minus(stateNanos, earlier.stateNanos),
        size,
        queued,
        Shares.minus(submitted, earlier.submitted),
        Shares.minus(steals, earlier.steals),
        maxSize,
        queueCapacity);
  }
}
