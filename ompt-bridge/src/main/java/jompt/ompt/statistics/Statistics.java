package jompt.ompt.statistics;

import java.util.List;
import java.util.Map;

/**
 * Totals since the agent started. No counter is lower than in an earlier reading. Things of one
 * name are added together, and names beyond a cap are all {@code other}.
 *
 * @param uptimeNanos for how long the agent has watched
 * @param pools every pool, and every group of threads that has none
 * @param tasks submitted tasks, by pool and site
 * @param regions fork/join, stream and executor regions, by site
 * @param locks every lock that has been contended
 * @param barriers every barrier that has been waited at or has advanced
 * @param rules for each rule, whether it is active
 * @param dropped what was given up to stay within bounds, by kind
 */
public record Statistics(
    long uptimeNanos,
    List<PoolStatistics> pools,
    List<TaskStatistics> tasks,
    List<RegionStatistics> regions,
    List<LockStatistics> locks,
    List<BarrierStatistics> barriers,
    Map<String, Boolean> rules,
    Map<String, Long> dropped) {}
