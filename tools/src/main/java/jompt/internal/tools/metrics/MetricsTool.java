package jompt.internal.tools.metrics;

import static jompt.internal.tools.metrics.Family.BARRIER_PHASES_TOTAL;
import static jompt.internal.tools.metrics.Family.BARRIER_WAIT_SECONDS;
import static jompt.internal.tools.metrics.Family.DROPPED_TOTAL;
import static jompt.internal.tools.metrics.Family.FINDINGS;
import static jompt.internal.tools.metrics.Family.FINDING_SITES;
import static jompt.internal.tools.metrics.Family.LOCK_BLAME_SECONDS_TOTAL;
import static jompt.internal.tools.metrics.Family.LOCK_WAITERS;
import static jompt.internal.tools.metrics.Family.LOCK_WAIT_SECONDS;
import static jompt.internal.tools.metrics.Family.POOL_MAX_SIZE;
import static jompt.internal.tools.metrics.Family.POOL_QUEUED_TASKS;
import static jompt.internal.tools.metrics.Family.POOL_QUEUE_CAPACITY;
import static jompt.internal.tools.metrics.Family.POOL_SIZE;
import static jompt.internal.tools.metrics.Family.POOL_STEALS_TOTAL;
import static jompt.internal.tools.metrics.Family.REGION_SECONDS;
import static jompt.internal.tools.metrics.Family.RESOURCE_BLAME_SECONDS_TOTAL;
import static jompt.internal.tools.metrics.Family.RESOURCE_CAPACITY;
import static jompt.internal.tools.metrics.Family.RESOURCE_IN_USE;
import static jompt.internal.tools.metrics.Family.RESOURCE_WAITERS;
import static jompt.internal.tools.metrics.Family.RESOURCE_WAIT_SECONDS;
import static jompt.internal.tools.metrics.Family.RULE_ACTIVE;
import static jompt.internal.tools.metrics.Family.STATE_SECONDS_TOTAL;
import static jompt.internal.tools.metrics.Family.TASKS_FINISHED_TOTAL;
import static jompt.internal.tools.metrics.Family.TASKS_SUBMITTED_TOTAL;
import static jompt.internal.tools.metrics.Family.TASK_QUEUE_SECONDS;
import static jompt.internal.tools.metrics.Family.TASK_RUN_SECONDS;
import static jompt.internal.tools.metrics.Family.THREADS;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import jompt.internal.tools.metrics.Reading.Labelled;
import jompt.ompt.ThreadState;
import jompt.ompt.findings.Finding;
import jompt.ompt.metrics.Metric;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/** Reads the metrics. A session has one, since it remembers which names have series. */
public final class MetricsTool {
  private final Supplier<Statistics> statistics;
  private final boolean statesOnly;
  private final Function<Statistics, List<Finding>> findings;
  private final Collection<String> findingKinds;
  private final Supplier<Map<String, Long>> droppedByTools;
  private final SeriesLimit limit = new SeriesLimit();

  /**
   * Creates the tool.
   *
   * @param statistics the runtime's counters
   * @param statesOnly whether only states are counted, so that nothing else has metrics
   * @param findings of all tools, given the counters that have just been read
   * @param findingKinds those that read 0 until they occur, so that alerts have a series to watch
   * @param droppedByTools what the tools gave up, besides the runtime
   */
  public MetricsTool(
      Supplier<Statistics> statistics,
      boolean statesOnly,
      Function<Statistics, List<Finding>> findings,
      Collection<String> findingKinds,
      Supplier<Map<String, Long>> droppedByTools) {
    this.statistics = statistics;
    this.statesOnly = statesOnly;
    this.findings = findings;
    this.findingKinds = findingKinds;
    this.droppedByTools = droppedByTools;
  }

  /** Returns every metric that has a series now. */
  public synchronized List<Metric> read() {
    Statistics now = statistics.get();
    Reading reading = new Reading();
    List<PoolStatistics> pools =
        living(
            now,
            now.pools(),
            PoolStatistics::identity,
            pool -> pool.size() == 0 ? 0 : 1 + pool.submitted());
    if (!statesOnly) {
      pools.stream().filter(PoolStatistics::isPool).forEach(pool -> addPool(reading, pool));
      addConstructs(reading, now);
    }
    pools.forEach(pool -> addStates(reading, pool));
    findingKinds.forEach(kind -> reading.of(kind).add(FINDINGS, 0));
    for (Finding finding : findings.apply(now)) {
      Labelled kind = reading.of(finding.kind()).add(FINDINGS, finding.active() ? 1 : 0);
      if (finding.active()) {
        finding.sites().stream().distinct().forEach(site -> kind.and(site).add(FINDING_SITES, 1));
      }
    }
    now.rules().forEach((rule, active) -> reading.of(rule).add(RULE_ACTIVE, active ? 1 : 0));
    for (Map<String, Long> dropped : List.of(now.dropped(), droppedByTools.get())) {
      dropped.forEach((what, count) -> reading.of(what).add(DROPPED_TOTAL, count.doubleValue()));
    }
    return limit.apply(reading).metrics();
  }

  private static void addConstructs(Reading reading, Statistics now) {
    living(now, now.tasks(), TaskStatistics::poolIdentity, TaskStatistics::completed)
        .forEach(tasks -> addTasks(reading, tasks));
    living(now, now.resources(), ResourceStatistics::identity, each -> each.waitTime().sumNanos())
        .forEach(resource -> addResource(reading, resource));
    living(now, now.locks(), LockStatistics::identity, each -> each.waitTime().sumNanos())
        .forEach(lock -> addLock(reading, lock));
    for (BarrierStatistics barrier :
        living(now, now.barriers(), BarrierStatistics::identity, BarrierStatistics::phases)) {
      reading
          .of(barrier.identity())
          .and(barrier.kind())
          .add(BARRIER_WAIT_SECONDS, barrier.waitTime())
          .add(BARRIER_PHASES_TOTAL, (double) barrier.phases());
    }
    for (RegionStatistics region :
        living(
            now,
            now.regions(),
            each -> Identity.named(each.site()),
            each -> each.wallTime().sumNanos())) {
      reading.of(region.site()).add(REGION_SECONDS, region.wallTime());
    }
  }

  /** Leaves out what has ended. The weightiest come first, and so are the first to get series. */
  private static <T> List<T> living(
      Statistics now, List<T> all, Function<T, Identity> identity, ToLongFunction<T> weight) {
    return all.stream()
        .filter(
            each ->
                !identity.apply(each).equals(Identity.EXPIRED)
                    && !now.ended().contains(identity.apply(each)))
        .sorted(Comparator.comparingLong(weight).reversed())
        .toList();
  }

  /** A state gets its series when it is first entered, and keeps them. */
  private static void addStates(Reading reading, PoolStatistics pool) {
    for (ThreadState state : ThreadState.values()) {
      int threads = pool.threads().getOrDefault(state, 0);
      long nanos = pool.stateNanos().getOrDefault(state, 0L);
      if (threads > 0 || nanos > 0) {
        reading
            .of(pool.identity())
            .and(state.omptName())
            .add(THREADS, threads)
            .add(STATE_SECONDS_TOTAL, seconds(nanos));
      }
    }
  }

  private static void addPool(Reading reading, PoolStatistics pool) {
    Labelled series = reading.of(pool.identity());
    series
        .add(TASKS_SUBMITTED_TOTAL, (double) pool.submitted())
        .add(POOL_QUEUED_TASKS, (double) pool.queued())
        .addIfKnown(POOL_QUEUE_CAPACITY, pool.queueCapacity())
        .add(POOL_SIZE, pool.size())
        .addIfKnown(POOL_MAX_SIZE, pool.maxSize())
        .add(POOL_STEALS_TOTAL, (double) pool.steals());
    // Prometheus sees the first failure as an increase only if the series was there before it.
    series.add(TASK_QUEUE_SECONDS, Histogram.EMPTY).add(TASK_RUN_SECONDS, Histogram.EMPTY);
    addOutcomes(series, 0, 0, 0, 0);
  }

  private static void addTasks(Reading reading, TaskStatistics tasks) {
    Labelled series = reading.of(tasks.poolIdentity());
    series.add(TASK_QUEUE_SECONDS, tasks.queueTime()).add(TASK_RUN_SECONDS, tasks.runTime());
    addOutcomes(series, tasks.completed(), tasks.failed(), tasks.cancelled(), tasks.rejected());
  }

  private static void addOutcomes(
      Labelled pool, long completed, long failed, long cancelled, long rejected) {
    pool.and("completed").add(TASKS_FINISHED_TOTAL, (double) completed);
    pool.and("failed").add(TASKS_FINISHED_TOTAL, (double) failed);
    pool.and("cancelled").add(TASKS_FINISHED_TOTAL, (double) cancelled);
    pool.and("rejected").add(TASKS_FINISHED_TOTAL, (double) rejected);
  }

  private static void addLock(Reading reading, LockStatistics lock) {
    Labelled series = reading.of(lock.identity());
    series.add(LOCK_WAIT_SECONDS, lock.waitTime()).add(LOCK_WAITERS, lock.waiting());
    addBlame(series, LOCK_BLAME_SECONDS_TOTAL, lock.holders());
  }

  private static void addResource(Reading reading, ResourceStatistics resource) {
    Labelled series = reading.of(resource.identity());
    series
        .and(resource.kind())
        .addIfKnown(RESOURCE_CAPACITY, resource.capacity())
        .addIfKnown(RESOURCE_IN_USE, resource.inUse())
        .add(RESOURCE_WAITERS, resource.waiting())
        .add(RESOURCE_WAIT_SECONDS, resource.waitTime());
    addBlame(series, RESOURCE_BLAME_SECONDS_TOTAL, resource.holders());
  }

  private static void addBlame(Labelled series, Family family, List<SiteShare> holders) {
    for (SiteShare holder : holders) {
      series.and(holder.frames().get(0).toString()).add(family, seconds(holder.nanos()));
    }
  }

  private static double seconds(long nanos) {
    return nanos / 1e9;
  }
}
