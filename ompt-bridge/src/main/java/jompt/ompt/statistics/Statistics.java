package jompt.ompt.statistics;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Totals since the agent started. No counter is lower than in an earlier reading. Things of one
 * {@link Identity} are added together, and those beyond a cap are all {@link Identity#OTHER}.
 *
 * @param uptimeNanos for how long the agent has watched
 * @param pools every pool that has had a worker, and every group of threads that has no pool
 * @param tasks submitted tasks, by pool and site
 * @param regions fork/join, stream and executor regions, by site
 * @param locks every lock and monitor that has been contended
 * @param barriers every barrier that has been waited at or has advanced
 * @param resources every resource of which a unit has been taken
 * @param ended those of which nothing has lived for ten minutes, so that their counters stand still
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
    List<ResourceStatistics> resources,
    Set<Identity> ended,
    Map<String, Boolean> rules,
    Map<String, Long> dropped) {
  /**
   * Returns what has happened since an earlier reading. Its uptime is the time between the two, and
   * its gauges are this reading's. {@link Identity#EXPIRED} is left out.
   */
  public Statistics minus(Statistics earlier) {
    return new Statistics(
        uptimeNanos - earlier.uptimeNanos,
        Shares.minus(
            named(pools, PoolStatistics::identity),
            earlier.pools,
            each -> List.of(each.identity(), each.isPool()),
            PoolStatistics::minus),
        Shares.minus(
            named(tasks, TaskStatistics::poolIdentity),
            earlier.tasks,
            each -> List.of(each.poolIdentity(), each.site()),
            TaskStatistics::minus),
        Shares.minus(
            regions,
            earlier.regions,
            RegionStatistics::site,
            (now, then) -> new RegionStatistics(now.site(), now.wallTime().minus(then.wallTime()))),
        Shares.minus(
            named(locks, LockStatistics::identity),
            earlier.locks,
            each -> List.of(each.identity(), each.isMonitor()),
            LockStatistics::minus),
        Shares.minus(
            named(barriers, BarrierStatistics::identity),
            earlier.barriers,
            each -> List.of(each.identity(), each.kind()),
            BarrierStatistics::minus),
        Shares.minus(
            named(resources, ResourceStatistics::identity),
            earlier.resources,
            each -> List.of(each.identity(), each.kind()),
            ResourceStatistics::minus),
        ended,
        rules,
        Shares.minus(dropped, earlier.dropped));
  }

  private static <T> List<T> named(List<T> all, Function<T, Identity> identity) {
    return all.stream().filter(each -> !identity.apply(each).equals(Identity.EXPIRED)).toList();
  }
}
