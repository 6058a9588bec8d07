package jompt.ompt.statistics;

import java.util.Map;
import jompt.ompt.ThreadState;

/**
 * The pools of one name, or a group of threads that belong to no pool.
 *
 * @param name as in {@link jompt.ompt.OmptThread#group}
 * @param isPool false for a mere group of threads, whose task figures are all 0
 * @param threads how many of its threads are in each state now
 * @param stateNanos the time that its threads have spent in each state, waits under way included
 * @param size its workers now
 * @param queued its tasks that wait to run now
 * @param submitted the tasks handed to it, rejected ones included
 * @param steals the fork/join tasks that one of its workers forked and another thread ran
 */
public record PoolStatistics(
    String name,
    boolean isPool,
    Map<ThreadState, Integer> threads,
    Map<ThreadState, Long> stateNanos,
    int size,
    long queued,
    long submitted,
    long steals) {}
