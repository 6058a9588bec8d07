package jompt.internal.tools.metrics;

import static jompt.internal.tools.metrics.Family.BARRIER_PHASES_TOTAL;
import static jompt.internal.tools.metrics.Family.BARRIER_WAIT_SECONDS;
import static jompt.internal.tools.metrics.Family.DROPPED_TOTAL;
import static jompt.internal.tools.metrics.Family.FINDINGS;
import static jompt.internal.tools.metrics.Family.LOCK_BLAME_SECONDS_TOTAL;
import static jompt.internal.tools.metrics.Family.LOCK_WAIT_SECONDS;
import static jompt.internal.tools.metrics.Family.POOL_QUEUED_TASKS;
import static jompt.internal.tools.metrics.Family.POOL_SIZE;
import static jompt.internal.tools.metrics.Family.POOL_STEALS_TOTAL;
import static jompt.internal.tools.metrics.Family.REGION_SECONDS;
import static jompt.internal.tools.metrics.Family.RULE_ACTIVE;
import static jompt.internal.tools.metrics.Family.STATE_SECONDS_TOTAL;
import static jompt.internal.tools.metrics.Family.TASKS_FINISHED_TOTAL;
import static jompt.internal.tools.metrics.Family.TASKS_SUBMITTED_TOTAL;
import static jompt.internal.tools.metrics.Family.TASK_QUEUE_SECONDS;
import static jompt.internal.tools.metrics.Family.TASK_RUN_SECONDS;
import static jompt.internal.tools.metrics.Family.THREADS;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import jompt.internal.tools.findings.Culprits;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.metrics.Metric;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/**
 * Reads the metrics. It keeps nothing between readings.
 *
 * @param statistics the runtime's counters
 * @param statesOnly whether tasks, regions, locks and barriers go uncounted, and so have no metrics
 * @param findings of all tools, given the counters that have just been read
 * @param findingKinds those that read 0 until they occur, so that alerts have a series to watch
 * @param droppedByTools what the tools gave up, besides the runtime
 */
public record MetricsTool(
    Supplier<Statistics> statistics,
    boolean statesOnly,
    Function<Statistics, List<Finding>> findings,
    Collection<String> findingKinds,
    Supplier<Map<String, Long>> droppedByTools) {

  /** Returns every metric that has a series now. */
  public List<Metric> read() {
    Statistics now = statistics.get();
    Reading reading = new Reading();
    now.pools().forEach(pool -> addStates(reading, pool));
    if (!statesOnly) {
      now.pools().stream().filter(PoolStatistics::isPool).forEach(pool -> addPool(reading, pool));
      now.tasks().forEach(tasks -> addTasks(reading, tasks));
      now.locks().forEach(lock -> addLock(reading, lock));
      now.barriers().forEach(barrier -> addBarrier(reading, barrier));
      for (RegionStatistics region : now.regions()) {
        reading.add(REGION_SECONDS, region.wallTime(), region.site());
      }
    }
    findingKinds.forEach(kind -> reading.add(FINDINGS, 0, kind));
    for (Finding finding : findings.apply(now)) {
      reading.add(FINDINGS, finding.active() ? 1 : 0, finding.kind());
    }
    now.rules().forEach((rule, active) -> reading.add(RULE_ACTIVE, active ? 1 : 0, rule));
    for (Map<String, Long> dropped : List.of(now.dropped(), droppedByTools.get())) {
      dropped.forEach((what, count) -> reading.add(DROPPED_TOTAL, count.doubleValue(), what));
    }
    return reading.metrics();
  }

  /** A state gets its series when it is first entered, and keeps them. */
  private static void addStates(Reading reading, PoolStatistics pool) {
    for (ThreadState state : ThreadState.values()) {
      int threads = pool.threads().getOrDefault(state, 0);
      long nanos = pool.stateNanos().getOrDefault(state, 0L);
      if (threads > 0 || nanos > 0) {
        reading.add(THREADS, threads, pool.name(), state.omptName());
        reading.add(STATE_SECONDS_TOTAL, seconds(nanos), pool.name(), state.omptName());
      }
    }
  }

  private static void addPool(Reading reading, PoolStatistics pool) {
    reading.add(TASKS_SUBMITTED_TOTAL, (double) pool.submitted(), pool.name());
    reading.add(POOL_QUEUED_TASKS, (double) pool.queued(), pool.name());
    reading.add(POOL_SIZE, pool.size(), pool.name());
    reading.add(POOL_STEALS_TOTAL, (double) pool.steals(), pool.name());
    // Prometheus sees the first failure as an increase only if the series was there before it.
    addTasks(
        reading, new TaskStatistics(pool.name(), "", 0, 0, 0, 0, Histogram.EMPTY, Histogram.EMPTY));
  }

  private static void addTasks(Reading reading, TaskStatistics tasks) {
    reading.add(TASKS_FINISHED_TOTAL, (double) tasks.completed(), tasks.pool(), "completed");
    reading.add(TASKS_FINISHED_TOTAL, (double) tasks.failed(), tasks.pool(), "failed");
    reading.add(TASKS_FINISHED_TOTAL, (double) tasks.cancelled(), tasks.pool(), "cancelled");
    reading.add(TASKS_FINISHED_TOTAL, (double) tasks.rejected(), tasks.pool(), "rejected");
    reading.add(TASK_QUEUE_SECONDS, tasks.queueTime(), tasks.pool());
    reading.add(TASK_RUN_SECONDS, tasks.runTime(), tasks.pool());
  }

  private static void addLock(Reading reading, LockStatistics lock) {
    reading.add(LOCK_WAIT_SECONDS, lock.waitTime(), lock.name());
    for (SiteShare holder : lock.holders()) {
      String site = Culprits.siteOf(holder.frames()).toString();
      reading.add(LOCK_BLAME_SECONDS_TOTAL, seconds(holder.nanos()), lock.name(), site);
    }
  }

  private static void addBarrier(Reading reading, BarrierStatistics barrier) {
    reading.add(BARRIER_WAIT_SECONDS, barrier.waitTime(), barrier.name(), barrier.kind());
    reading.add(BARRIER_PHASES_TOTAL, (double) barrier.phases(), barrier.name(), barrier.kind());
  }

  static double seconds(long nanos) {
    return nanos / 1e9;
  }
}
