package jompt.internal.tools.profile.checks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import jompt.internal.tools.profile.workspan.RegionProfile;
import jompt.internal.tools.profile.workspan.TaskSiteProfile;
import jompt.internal.tools.profile.workspan.TaskSizes;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.TaskStatistics;

/** Subtracts an earlier reading of the run's totals from a later one. */
final class Differences {
  private Differences() {}

  static List<LockStatistics> ofLocks(List<LockStatistics> later, List<LockStatistics> earlier) {
    return subtract(later, earlier, LockStatistics::name, Differences::minus);
  }

  static List<BarrierStatistics> ofBarriers(
      List<BarrierStatistics> later, List<BarrierStatistics> earlier) {
    return subtract(later, earlier, each -> List.of(each.name(), each.kind()), Differences::minus);
  }

  static List<TaskStatistics> ofTasks(List<TaskStatistics> later, List<TaskStatistics> earlier) {
    return subtract(later, earlier, each -> List.of(each.pool(), each.site()), Differences::minus);
  }

  /** Leaves out the sites at which no region has ended in between. */
  static List<RegionProfile> ofRegions(List<RegionProfile> later, List<RegionProfile> earlier) {
    return subtract(later, earlier, RegionProfile::site, Differences::minus).stream()
        .filter(region -> region.runs() > 0)
        .toList();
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
        subtract(later.waiters(), earlier.waiters(), SiteShare::frames, Differences::minus),
        subtract(later.holders(), earlier.holders(), SiteShare::frames, Differences::minus));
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

  private static RegionProfile minus(RegionProfile later, RegionProfile earlier) {
    return new RegionProfile(
        later.site(),
        later.runs() - earlier.runs(),
        later.wallNanos() - earlier.wallNanos(),
        later.workNanos() - earlier.workNanos(),
        later.spanNanos() - earlier.spanNanos(),
        later.blockedNanos() - earlier.blockedNanos(),
        later.offeredNanos() - earlier.offeredNanos(),
        minusEach(later.expectedNanos(), earlier.expectedNanos()),
        subtract(
            later.taskSites(),
            earlier.taskSites(),
            each -> List.of(each.site(), each.function()),
            Differences::minus));
  }

  private static TaskSiteProfile minus(TaskSiteProfile later, TaskSiteProfile earlier) {
    return new TaskSiteProfile(
        later.site(),
        later.function(),
        later.tasks() - earlier.tasks(),
        later.workNanos() - earlier.workNanos(),
        later.criticalTasks() - earlier.criticalTasks(),
        later.criticalNanos() - earlier.criticalNanos(),
        later.spanSavingNanos() - earlier.spanSavingNanos(),
        later.idleNanos() - earlier.idleNanos(),
        minus(later.sizes(), earlier.sizes()));
  }

  /** The shortest and the longest cannot be subtracted, and stay those of the whole run. */
  private static TaskSizes minus(TaskSizes later, TaskSizes earlier) {
    return new TaskSizes(
        later.shortest(),
        later.longest(),
        minusEach(later.counts(), earlier.counts()),
        minusEach(later.sums(), earlier.sums()));
  }

  private static Histogram minus(Histogram later, Histogram earlier) {
    return new Histogram(
        minusEach(later.bucketCounts(), earlier.bucketCounts()),
        later.sumNanos() - earlier.sumNanos());
  }

  private static List<Long> minusEach(List<Long> later, List<Long> earlier) {
    return IntStream.range(0, later.size()).mapToObj(i -> later.get(i) - earlier.get(i)).toList();
  }
}
