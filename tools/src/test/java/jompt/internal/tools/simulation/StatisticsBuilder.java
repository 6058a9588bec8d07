package jompt.internal.tools.simulation;

import static jompt.internal.tools.simulation.Simulation.MILLIS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.Identity;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/** Makes up a reading of the runtime's counters. Times are in milliseconds. */
public final class StatisticsBuilder {
  private final long uptime;
  private final List<PoolStatistics> pools = new ArrayList<>();
  private final List<TaskStatistics> tasks = new ArrayList<>();
  private final List<RegionStatistics> regions = new ArrayList<>();
  private final List<LockStatistics> locks = new ArrayList<>();
  private final List<BarrierStatistics> barriers = new ArrayList<>();

  private StatisticsBuilder(long uptime) {
    this.uptime = uptime;
  }

  public static StatisticsBuilder after(long uptime) {
    return new StatisticsBuilder(uptime);
  }

  public static SiteShare share(long time, Site... frames) {
    return new SiteShare(List.of(frames), time * MILLIS);
  }

  public StatisticsBuilder pool(String name, Map<ThreadState, Long> times) {
    pools.add(
        new PoolStatistics(
            Identity.named(name),
            true,
            Map.of(),
            inNanos(times),
            0,
            0,
            0,
            0,
            OptionalLong.empty(),
            OptionalLong.empty()));
    return this;
  }

  public StatisticsBuilder work(long time) {
    return pool("workers", Map.of(ThreadState.WORK_PARALLEL, time));
  }

  public StatisticsBuilder lock(String name, long waits, long time, SiteShare... holders) {
    return lockAwaitedIn("lookup", name, waits, time, holders);
  }

  public StatisticsBuilder lockAwaitedIn(
      String method, String name, long waits, long time, SiteShare... holders) {
    List<SiteShare> waiters = List.of(share(time, Simulation.site(method)));
    locks.add(
        new LockStatistics(
            Identity.named(name), false, 0, histogram(waits, time), waiters, List.of(holders)));
    return this;
  }

  public StatisticsBuilder barrier(String name, long phases, long waits, Map<String, Long> late) {
    long time = late.values().stream().mapToLong(Long::longValue).sum();
    barriers.add(
        new BarrierStatistics(
            Identity.named(name),
            "cyclic_barrier",
            phases,
            histogram(waits, time),
            inNanos(late),
            List.of()));
    return this;
  }

  public StatisticsBuilder tasks(String site, long count, long time) {
    return tasks(site, count, 0, time);
  }

  public StatisticsBuilder tasks(String site, long count, long underAMicrosecond, long time) {
    Histogram runs =
        histogram(count - underAMicrosecond, time).plus(histogram(0, underAMicrosecond, 0));
    tasks.add(
        new TaskStatistics(
            Identity.named("workers"),
            site,
            count,
            0,
            0,
            0,
            histogram(count, 7),
            runs,
            Frames.Owner.APPLICATION));
    return this;
  }

  public StatisticsBuilder region(String site, long runs, long time) {
    regions.add(new RegionStatistics(site, histogram(runs, time)));
    return this;
  }

  public Statistics build() {
    return new Statistics(
        uptime * MILLIS,
        pools,
        tasks,
        regions,
        locks,
        barriers,
        List.of(),
        Set.of(),
        Map.of(),
        Map.of());
  }

  private static Histogram histogram(long count, long time) {
    return histogram(1, count, time);
  }

  private static Histogram histogram(int bucket, long count, long time) {
    List<Long> buckets = new ArrayList<>(Histogram.EMPTY.bucketCounts());
    buckets.set(bucket, count);
    return new Histogram(buckets, time * MILLIS);
  }

  private static <K> Map<K, Long> inNanos(Map<K, Long> times) {
    Map<K, Long> nanos = new HashMap<>(times);
    nanos.replaceAll((key, time) -> time * MILLIS);
    return nanos;
  }
}
