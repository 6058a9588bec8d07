package jompt.internal.tools.profile.checks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import jompt.internal.tools.profile.sampling.StateTimes;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/**
 * What happened during some stretch of the run.
 *
 * @param workNanos the time that all threads spent working
 * @param regions the sites at which a region ended in it, with their totals for the whole run
 */
record Period(
    long nanos,
    long workNanos,
    List<LockStatistics> locks,
    List<BarrierStatistics> barriers,
    List<TaskStatistics> tasks,
    List<RegionProfile> regions) {

  static Period sinceStart(Statistics statistics, List<RegionProfile> regions) {
    long work = StateTimes.of(statistics, ThreadState::isWork);
    return new Period(
        statistics.uptimeNanos(),
        work,
        statistics.locks(),
        statistics.barriers(),
        statistics.tasks(),
        regions);
  }

  /** Returns the part of this period that follows {@code earlier}. Both begin with the run. */
  Period after(Period earlier) {
    Map<String, Long> earlierRuns = new HashMap<>();
    earlier.regions.forEach(region -> earlierRuns.put(region.site(), region.runs()));
    return new Period(
        nanos - earlier.nanos,
        workNanos - earlier.workNanos,
        subtract(locks, earlier.locks, LockStatistics::name, Period::minus),
        subtract(
            barriers, earlier.barriers, each -> List.of(each.name(), each.kind()), Period::minus),
        subtract(tasks, earlier.tasks, each -> List.of(each.pool(), each.site()), Period::minus),
        regions.stream()
            .filter(region -> region.runs() > earlierRuns.getOrDefault(region.site(), 0L))
            .toList());
  }

  private static <T> List<T> subtract(
      List<T> later, List<T> earlier, Function<T, Object> key, BinaryOperator<T> minus) {
    Map<Object, T> before = new HashMap<>();
    earlier.forEach(each -> before.put(key.apply(each), each));
    List<T> differences = new ArrayList<>();
    for (T each : later) {
      T old = before.get(key.apply(each));
      differences.add(old == null ? each : minus.apply(each, old));
    }
    return differences;
  }

  private static LockStatistics minus(LockStatistics later, LockStatistics earlier) {
    return new LockStatistics(
        later.name(),
        minus(later.waitTime(), earlier.waitTime()),
        subtract(later.waiters(), earlier.waiters(), SiteShare::frames, Period::minus),
        subtract(later.holders(), earlier.holders(), SiteShare::frames, Period::minus));
  }

  private static SiteShare minus(SiteShare later, SiteShare earlier) {
    return new SiteShare(later.frames(), later.nanos() - earlier.nanos());
  }

  private static BarrierStatistics minus(BarrierStatistics later, BarrierStatistics earlier) {
    Map<String, Long> stragglers = new HashMap<>(later.stragglerNanos());
    stragglers.replaceAll(
        (thread, nanos) -> nanos - earlier.stragglerNanos().getOrDefault(thread, 0L));
    return new BarrierStatistics(
        later.name(),
        later.kind(),
        later.phases() - earlier.phases(),
        minus(later.waitTime(), earlier.waitTime()),
        stragglers);
  }

  private static TaskStatistics minus(TaskStatistics later, TaskStatistics earlier) {
    return new TaskStatistics(
        later.pool(),
        later.site(),
        later.completed() - earlier.completed(),
        later.failed() - earlier.failed(),
        later.cancelled() - earlier.cancelled(),
        later.rejected() - earlier.rejected(),
        minus(later.queueTime(), earlier.queueTime()),
        minus(later.runTime(), earlier.runTime()));
  }

  private static Histogram minus(Histogram later, Histogram earlier) {
    List<Long> counts = new ArrayList<>();
    for (int i = 0; i < later.bucketCounts().size(); i++) {
      counts.add(later.bucketCounts().get(i) - earlier.bucketCounts().get(i));
    }
    return new Histogram(counts, later.sumNanos() - earlier.sumNanos());
  }
}
