package jompt.internal.tools.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.BarrierStatistics;
import jompt.ompt.statistics.Histogram;
import jompt.ompt.statistics.LockStatistics;
import jompt.ompt.statistics.PoolStatistics;
import jompt.ompt.statistics.RegionStatistics;
import jompt.ompt.statistics.ResourceStatistics;
import jompt.ompt.statistics.SiteShare;
import jompt.ompt.statistics.Statistics;
import jompt.ompt.statistics.TaskStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Turns statistics into rows of figures, and back. A limit is kept as one more, so that 0 is none.
 */
final class Counters {
  static final List<ThreadState> STATES = List.of(ThreadState.values());
  static final int HISTOGRAM = Histogram.EMPTY.bucketCounts().size() + 1;

  private Counters() {}

  /**
   * Gives each row of a difference between two readings to {@code rows}, unless nothing happened in
   * it.
   */
  static void flatten(Statistics change, BiConsumer<Row, long[]> rows) {
    for (PoolStatistics pool : change.pools()) {
      flatten(pool, rows);
    }
    for (TaskStatistics tasks : change.tasks()) {
      long ended = tasks.completed() + tasks.failed() + tasks.cancelled() + tasks.rejected();
      if (ended + tasks.runTime().sumNanos() + tasks.queueTime().sumNanos() > 0) {
        long[] values =
            Arrays.copyOf(
                new long[] {tasks.completed(), tasks.failed(), tasks.cancelled(), tasks.rejected()},
                4 + 2 * HISTOGRAM);
        put(tasks.queueTime(), values, 4);
        put(tasks.runTime(), values, 4 + HISTOGRAM);
        rows.accept(new Row.Tasks(tasks.poolIdentity(), tasks.site(), tasks.owner()), values);
      }
    }
    for (RegionStatistics region : change.regions()) {
      rows.accept(new Row.Regions(region.site()), put(region.wallTime(), new long[HISTOGRAM], 0));
    }
    for (LockStatistics lock : change.locks()) {
      Row.WaitsFor subject =
          new Row.WaitsFor(
              lock.isMonitor() ? Row.Shape.MONITOR : Row.Shape.LOCK, lock.identity(), "");
      flatten(subject, lock.waitTime(), 0, lock.waiters(), lock.holders(), rows);
      rows.accept(new Row.WaitPeak(subject), new long[] {lock.waiting()});
    }
    for (BarrierStatistics barrier : change.barriers()) {
      Row.WaitsFor subject =
          new Row.WaitsFor(Row.Shape.BARRIER, barrier.identity(), barrier.kind());
      flatten(subject, barrier.waitTime(), barrier.phases(), List.of(), barrier.lateSites(), rows);
      barrier
          .stragglerNanos()
          .forEach(
              (thread, nanos) ->
                  rows.accept(new Row.Straggler(subject, thread), new long[] {nanos}));
    }
    for (ResourceStatistics resource : change.resources()) {
      Row.WaitsFor subject =
          new Row.WaitsFor(Row.Shape.RESOURCE, resource.identity(), resource.kind());
      flatten(subject, resource.waitTime(), 0, resource.waiters(), resource.holders(), rows);
      if (!change.ended().contains(resource.identity())) {
        rows.accept(
            new Row.WaitPeak(subject),
            new long[] {
              resource.waiting(),
              resource.inUse().orElse(-1) + 1,
              resource.capacity().orElse(-1) + 1
            });
      }
    }
  }

  private static void flatten(PoolStatistics pool, BiConsumer<Row, long[]> rows) {
    long[] values = new long[STATES.size() + 2];
    pool.stateNanos().forEach((state, nanos) -> values[STATES.indexOf(state)] = nanos);
    values[STATES.size()] = pool.submitted();
    values[STATES.size() + 1] = pool.steals();
    rows.accept(new Row.PoolTime(pool.identity(), pool.isPool()), values);
    long threads = pool.threads().values().stream().mapToLong(Integer::longValue).sum();
    if (threads + pool.queued() > 0) {
      long busy = threads - pool.threads().getOrDefault(ThreadState.IDLE, 0);
      rows.accept(
          new Row.PoolPeak(pool.identity(), pool.isPool()),
          new long[] {
            threads,
            busy,
            pool.queued(),
            pool.maxSize().orElse(-1) + 1,
            pool.queueCapacity().orElse(-1) + 1
          });
    }
  }

  private static void flatten(
      Row.WaitsFor subject,
      Histogram waits,
      long phases,
      List<SiteShare> waiters,
      List<SiteShare> holders,
      BiConsumer<Row, long[]> rows) {
    long[] values = put(waits, new long[HISTOGRAM + 1], 0);
    values[HISTOGRAM] = phases;
    rows.accept(subject, values);
    waiters.forEach(
        share ->
            rows.accept(new Row.Blame(subject, false, share.frames()), new long[] {share.nanos()}));
    holders.forEach(
        share ->
            rows.accept(new Row.Blame(subject, true, share.frames()), new long[] {share.nanos()}));
  }

  private static long[] put(Histogram histogram, long[] values, int at) {
    values[at] = histogram.sumNanos();
    for (int i = 1; i < HISTOGRAM; i++) {
      values[at + i] = histogram.bucketCounts().get(i - 1);
    }
    return values;
  }

  /**
   * Returns the statistics that some rows add up to.
   *
   * @param last the reading at their end, which has the gauges; null if they end before it
   */
  static Statistics inflate(long nanos, Map<Row, long[]> rows, @Nullable Statistics last) {
    Map<Row, PoolStatistics> poolsNow = new HashMap<>();
    Map<Row, Integer> waitingNow = new HashMap<>();
    Map<Row, OptionalLong> inUseNow = new HashMap<>();
    if (last != null) {
      last.pools()
          .forEach(pool -> poolsNow.put(new Row.PoolTime(pool.identity(), pool.isPool()), pool));
      last.locks()
          .forEach(
              lock ->
                  waitingNow.put(
                      new Row.WaitsFor(
                          lock.isMonitor() ? Row.Shape.MONITOR : Row.Shape.LOCK,
                          lock.identity(),
                          ""),
                      lock.waiting()));
      for (ResourceStatistics resource : last.resources()) {
        Row subject = new Row.WaitsFor(Row.Shape.RESOURCE, resource.identity(), resource.kind());
        waitingNow.put(subject, resource.waiting());
        inUseNow.put(subject, resource.inUse());
      }
    }
    List<PoolStatistics> pools = new ArrayList<>();
    List<TaskStatistics> tasks = new ArrayList<>();
    List<RegionStatistics> regions = new ArrayList<>();
    Map<Row.WaitsFor, Parts> subjects = new HashMap<>();
    rows.forEach(
        (row, values) -> {
          if (row instanceof Row.PoolTime pool) {
            pools.add(
                pool(
                    pool,
                    values,
                    rows.getOrDefault(new Row.PoolPeak(pool.pool(), pool.isPool()), new long[5]),
                    poolsNow.get(pool)));
          } else if (row instanceof Row.Tasks of) {
            tasks.add(
                new TaskStatistics(
                    of.pool(),
                    of.site(),
                    values[0],
                    values[1],
                    values[2],
                    values[3],
                    histogram(values, 4),
                    histogram(values, 4 + HISTOGRAM),
                    of.owner()));
          } else if (row instanceof Row.Regions region) {
            regions.add(new RegionStatistics(region.site(), histogram(values, 0)));
          } else if (row instanceof Row.WaitsFor subject) {
            partsOf(subjects, subject).waits = values;
          } else if (row instanceof Row.WaitPeak peak) {
            partsOf(subjects, peak.subject()).capacity = limit(values[2]);
          } else if (row instanceof Row.Straggler late) {
            partsOf(subjects, late.subject()).stragglers.put(late.thread(), values[0]);
          } else if (row instanceof Row.Blame blame) {
            Parts parts = partsOf(subjects, blame.subject());
            (blame.isHolder() ? parts.holders : parts.waiters)
                .add(new SiteShare(blame.frames(), values[0]));
          }
        });
    List<LockStatistics> locks = new ArrayList<>();
    List<BarrierStatistics> barriers = new ArrayList<>();
    List<ResourceStatistics> resources = new ArrayList<>();
    subjects.forEach(
        (subject, parts) -> {
          Comparator<SiteShare> greatestFirst =
              Comparator.comparingLong(SiteShare::nanos).reversed();
          parts.waiters.sort(greatestFirst);
          parts.holders.sort(greatestFirst);
          Histogram waits = histogram(parts.waits, 0);
          int waiting = waitingNow.getOrDefault(subject, 0);
          switch (subject.shape()) {
            case LOCK, MONITOR ->
                locks.add(
                    new LockStatistics(
                        subject.identity(),
                        subject.shape() == Row.Shape.MONITOR,
                        waiting,
                        waits,
                        parts.waiters,
                        parts.holders));
            case BARRIER ->
                barriers.add(
                    new BarrierStatistics(
                        subject.identity(),
                        subject.kind(),
                        parts.waits[HISTOGRAM],
                        waits,
                        parts.stragglers,
                        parts.holders));
            case RESOURCE ->
                resources.add(
                    new ResourceStatistics(
                        subject.identity(),
                        subject.kind(),
                        parts.capacity,
                        inUseNow.getOrDefault(subject, OptionalLong.empty()),
                        waiting,
                        waits,
                        parts.waiters,
                        parts.holders));
          }
        });
    return new Statistics(
        nanos, pools, tasks, regions, locks, barriers, resources, Set.of(), Map.of(), Map.of());
  }

  private static final class Parts {
    long[] waits = new long[HISTOGRAM + 1];
    OptionalLong capacity = OptionalLong.empty();
    final List<SiteShare> waiters = new ArrayList<>();
    final List<SiteShare> holders = new ArrayList<>();
    final Map<String, Long> stragglers = new HashMap<>();
  }

  private static Parts partsOf(Map<Row.WaitsFor, Parts> subjects, Row.WaitsFor subject) {
    return subjects.computeIfAbsent(subject, unused -> new Parts());
  }

  private static PoolStatistics pool(
      Row.PoolTime row, long[] values, long[] peaks, @Nullable PoolStatistics now) {
    return new PoolStatistics(
        row.pool(),
        row.isPool(),
        now == null ? Map.of() : now.threads(),
        stateNanos(values),
        now == null ? 0 : now.size(),
        now == null ? 0 : now.queued(),
        values[STATES.size()],
        values[STATES.size() + 1],
        limit(peaks[3]),
        limit(peaks[4]));
  }

  static Map<ThreadState, Long> stateNanos(long[] values) {
    Map<ThreadState, Long> nanos = new EnumMap<>(ThreadState.class);
    for (int i = 0; i < STATES.size(); i++) {
      if (values[i] > 0) {
        nanos.put(STATES.get(i), values[i]);
      }
    }
    return nanos;
  }

  static OptionalLong limit(long kept) {
    return kept == 0 ? OptionalLong.empty() : OptionalLong.of(kept - 1);
  }

  private static Histogram histogram(long[] values, int at) {
    List<Long> counts = new ArrayList<>(HISTOGRAM - 1);
    for (int i = 1; i < HISTOGRAM; i++) {
      counts.add(values[at + i]);
    }
    return new Histogram(counts, values[at]);
  }
}
