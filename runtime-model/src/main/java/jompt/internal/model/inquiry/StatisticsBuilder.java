package jompt.internal.model.inquiry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import jompt.internal.model.base.Probes;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.counters.Totals;
import jompt.ompt.ThreadState;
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

/** Turns the series' counts into the public records, each list sorted by label. */
final class StatisticsBuilder {
  private final Probes probes;
  private final Map<Series, long[]> counts;
  private final Gauges gauges;
  private final List<Series> sorted;
  private final Map<Series, List<Series>> children = new HashMap<>();

  StatisticsBuilder(Probes probes, Map<Series, long[]> counts, Gauges gauges) {
    this.probes = probes;
    this.counts = counts;
    this.gauges = gauges;
    Set<Series> all = new HashSet<>(counts.keySet());
    all.addAll(gauges.series());
    for (Series series : counts.keySet()) {
      if (series.parent != null) {
        // A holder may be blamed while the first wait for its lock is still under way.
        all.add(series.parent.current());
        children.computeIfAbsent(series.parent.current(), unused -> new ArrayList<>()).add(series);
      }
    }
    sorted = new ArrayList<>(all);
    sorted.sort(
        Comparator.comparing((Series series) -> series.label).thenComparing(series -> series.name));
  }

  Statistics build(
      long uptimeNanos, List<Series> ended, Map<String, Boolean> rules, Map<String, Long> dropped) {
    return new Statistics(
        uptimeNanos,
        each(this::pool, Series.Kind.POOL, Series.Kind.GROUP),
        each(this::tasks, Series.Kind.TASKS),
        each(region -> new RegionStatistics(region.label, timeOf(region)), Series.Kind.REGION),
        each(this::lock, Series.Kind.LOCK, Series.Kind.MONITOR),
        each(this::barrier, Series.Kind.BARRIER),
        each(this::resource, Series.Kind.RESOURCE),
        Set.copyOf(
            ended.stream()
                .filter(series -> !gauges.series().contains(series) || !isInUse(series))
                .map(this::identityOf)
                .toList()),
        rules,
        dropped);
  }

  private boolean isInUse(Series series) {
    return !gauges.of(series).threads.isEmpty() || gauges.of(series).hasMembers;
  }

  private <T> List<T> each(Function<Series, T> statistics, Series.Kind... kinds) {
    List<Series.Kind> wanted = List.of(kinds);
    return sorted.stream().filter(series -> wanted.contains(series.kind)).map(statistics).toList();
  }

  private PoolStatistics pool(Series group) {
    long[] own = countsOf(group);
    Map<ThreadState, Long> stateNanos = new EnumMap<>(ThreadState.class);
    for (ThreadState state : ThreadState.values()) {
      if (own[Layout.timeIn(state)] > 0) {
        stateNanos.put(state, own[Layout.timeIn(state)]);
      }
    }
    Gauges.Values now = gauges.of(group);
    return new PoolStatistics(
        identityOf(group),
        group.kind == Series.Kind.POOL,
        Collections.unmodifiableMap(now.threads),
        Collections.unmodifiableMap(stateNanos),
        (int) Math.max(now.workers, now.readSize),
        now.hasUnreadQueue ? queuedByCounters(group) : now.queued,
        own[Layout.SUBMITTED],
        own[Layout.STEALS],
        now.known(now.capacity),
        now.known(now.queueCapacity));
  }

  /** A task is queued from its submission until it starts, or ends without a run. */
  private long queuedByCounters(Series group) {
    long queued = countsOf(group)[Layout.SUBMITTED];
    for (Series tasks : partsOf(group)) {
      long[] own = countsOf(tasks);
      queued -=
          Layout.countOf(own, Layout.QUEUE_TIME)
              + Layout.finishedOf(own)
              - Layout.countOf(own, Layout.RUN_TIME);
    }
    return Math.max(0, queued);
  }

  private TaskStatistics tasks(Series series) {
    long[] own = countsOf(series);
    return new TaskStatistics(
        identityOf(Objects.requireNonNull(series.parent).current()),
        series.label,
        own[Layout.COMPLETED],
        own[Layout.FAILED],
        own[Layout.CANCELLED],
        own[Layout.REJECTED],
        Layout.histogram(own, Layout.QUEUE_TIME),
        Layout.histogram(own, Layout.RUN_TIME),
        series.owner);
  }

  private LockStatistics lock(Series lock) {
    return new LockStatistics(
        identityOf(lock),
        lock.kind == Series.Kind.MONITOR,
        gauges.of(lock).waiting,
        timeOf(lock),
        shares(lock, Series.Kind.WAITER),
        shares(lock, Series.Kind.HOLDER));
  }

  private BarrierStatistics barrier(Series barrier) {
    Map<String, Long> blame = new TreeMap<>();
    for (Series part : partsOf(barrier)) {
      if (part.kind == Series.Kind.STRAGGLER) {
        blame.merge(part.label, countsOf(part)[Layout.NANOS], Long::sum);
      }
    }
    return new BarrierStatistics(
        identityOf(barrier),
        barrier.name,
        countsOf(barrier)[Layout.PHASES],
        timeOf(barrier),
        Collections.unmodifiableMap(blame),
        shares(barrier, Series.Kind.LATE_SITE));
  }

  private ResourceStatistics resource(Series resource) {
    Gauges.Values now = gauges.of(resource);
    return new ResourceStatistics(
        identityOf(resource),
        resource.name,
        now.known(now.capacity),
        now.known(now.inUse),
        now.waiting,
        timeOf(resource),
        shares(resource, Series.Kind.WAITER),
        shares(resource, Series.Kind.HOLDER));
  }

  /** Returns the places of one kind under a series, the greatest first. */
  private List<SiteShare> shares(Series parent, Series.Kind kind) {
    return partsOf(parent).stream()
        .filter(part -> part.kind == kind)
        .map(part -> new SiteShare(part.frames(), countsOf(part)[Layout.NANOS]))
        .sorted(Comparator.comparingLong(SiteShare::nanos).reversed())
        .toList();
  }

  private List<Series> partsOf(Series parent) {
    return children.getOrDefault(parent, List.of());
  }

  private long[] countsOf(Series series) {
    return Totals.countsOf(counts, series);
  }

  private Histogram timeOf(Series series) {
    return Layout.histogram(countsOf(series), Layout.TIME);
  }

  private Identity identityOf(Series series) {
    return Identities.of(series, probes);
  }
}
