package jompt.internal.model.inquiry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.counters.Totals;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;

/** Turns the series' counts into the public records, each list sorted by name. */
final class StatisticsBuilder {
  private final Map<Series, Gauges> gauges = new HashMap<>();

  Set<Series> groups() {
    return gauges.keySet();
  }

  void addQueued(Series group, long tasks) {
    gaugesOf(group).queued += tasks;
  }

  void addThread(Series group, ThreadState state, boolean isWorker) {
    Gauges own = gaugesOf(group);
    own.threads.merge(state, 1, Integer::sum);
    own.workers += isWorker ? 1 : 0;
  }

  private Gauges gaugesOf(Series group) {
    return gauges.computeIfAbsent(group, unused -> new Gauges());
  }

  Statistics build(
      long uptimeNanos,
      Map<Series, long[]> counts,
      Map<String, Boolean> rules,
      Map<String, Long> dropped) {
    for (Series series : List.copyOf(counts.keySet())) {
      if (series.parent != null) {
        // A holder may be blamed while the first wait for its lock is still under way.
        Totals.countsOf(counts, series.parent);
      }
    }
    List<Series> sorted = new ArrayList<>(counts.keySet());
    sorted.sort(Comparator.comparing(Series::label));
    Map<Series, List<Series>> children = new HashMap<>();
    for (Series series : sorted) {
      if (series.parent != null) {
        children.computeIfAbsent(series.parent, unused -> new ArrayList<>()).add(series);
      }
    }
    List<PoolStatistics> pools = new ArrayList<>();
    List<TaskStatistics> tasks = new ArrayList<>();
    List<RegionStatistics> regions = new ArrayList<>();
    List<LockStatistics> locks = new ArrayList<>();
    List<BarrierStatistics> barriers = new ArrayList<>();
    for (Series series : sorted) {
      long[] own = Totals.countsOf(counts, series);
      List<Series> parts = children.getOrDefault(series, List.of());
      switch (series.kind) {
        case GROUP -> pools.add(pool(series, own));
        case TASKS -> tasks.add(tasks(series, own));
        case REGION ->
            regions.add(new RegionStatistics(series.label(), Layout.histogram(own, Layout.TIME)));
        case LOCK ->
            locks.add(
                new LockStatistics(
                    series.name,
                    Layout.histogram(own, Layout.TIME),
                    shares(parts, Series.Kind.WAITER, counts),
                    shares(parts, Series.Kind.HOLDER, counts)));
        case BARRIER -> barriers.add(barrier(series, own, parts, counts));
        case WAITER, HOLDER, STRAGGLER -> {}
      }
    }
    return new Statistics(
        uptimeNanos,
        List.copyOf(pools),
        List.copyOf(tasks),
        List.copyOf(regions),
        List.copyOf(locks),
        List.copyOf(barriers),
        rules,
        dropped);
  }

  private PoolStatistics pool(Series group, long[] counts) {
    Map<ThreadState, Long> stateNanos = new EnumMap<>(ThreadState.class);
    for (ThreadState state : ThreadState.values()) {
      if (counts[Layout.timeIn(state)] > 0) {
        stateNanos.put(state, counts[Layout.timeIn(state)]);
      }
    }
    Gauges now = gaugesOf(group);
    return new PoolStatistics(
        group.name,
        group.isPool,
        Collections.unmodifiableMap(now.threads),
        Collections.unmodifiableMap(stateNanos),
        now.workers,
        now.queued,
        counts[Layout.SUBMITTED],
        counts[Layout.STEALS]);
  }

  private static TaskStatistics tasks(Series series, long[] counts) {
    return new TaskStatistics(
        Objects.requireNonNull(series.parent).name,
        series.label(),
        counts[Layout.COMPLETED],
        counts[Layout.FAILED],
        counts[Layout.CANCELLED],
        counts[Layout.REJECTED],
        Layout.histogram(counts, Layout.QUEUE_TIME),
        Layout.histogram(counts, Layout.RUN_TIME));
  }

  private static BarrierStatistics barrier(
      Series series, long[] own, List<Series> stragglers, Map<Series, long[]> counts) {
    Map<String, Long> blame = new LinkedHashMap<>();
    for (Series straggler : stragglers) {
      blame.put(straggler.name, Totals.countsOf(counts, straggler)[Layout.NANOS]);
    }
    return new BarrierStatistics(
        series.name,
        series.detail.toString(),
        own[Layout.PHASES],
        Layout.histogram(own, Layout.TIME),
        Collections.unmodifiableMap(blame));
  }

  /** Returns a lock's waiters or holders, the greatest first. */
  private static List<SiteShare> shares(
      List<Series> parts, Series.Kind kind, Map<Series, long[]> counts) {
    List<SiteShare> shares = new ArrayList<>();
    for (Series part : parts) {
      if (part.kind == kind) {
        List<Site> frames =
            part.detail instanceof List<?> sites
                ? sites.stream().map(Site.class::cast).toList()
                : List.of(Site.ofClass(part.name));
        shares.add(new SiteShare(frames, Totals.countsOf(counts, part)[Layout.NANOS]));
      }
    }
    shares.sort(Comparator.comparingLong(SiteShare::nanos).reversed());
    return List.copyOf(shares);
  }

  private static final class Gauges {
    final Map<ThreadState, Integer> threads = new EnumMap<>(ThreadState.class);
    int workers;
    long queued;
  }
}
