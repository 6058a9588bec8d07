package jompt.internal.model.inquiry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Ledger;
import jompt.internal.model.counters.Series;
import jompt.internal.model.counters.Totals;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.threads.Model;
import jompt.ompt.Site;

/**
 * Keeps each pool's submitted tasks equal to those that have finished, wait or run.
 *
 * <p>An application can clear an executor's queue, or put tasks straight into it, and no hook sees
 * that. It shows once the pool is at rest: tasks that are missing are then counted as cancelled,
 * and those too many as submitted.
 */
final class TaskBalance {
  /** Between its queue and its worker a task is nowhere for a moment, so rest must last. */
  private static final long REST_NANOS = 500_000_000;

  private static final Site REMOVED = Site.ofClass("removed from the queue");

  private final Model model;
  private final Ledger corrections;
  private Map<Series, Rest> rests = new HashMap<>();

  private record Rest(long submitted, long finished, long since) {}

  TaskBalance(Model model) {
    this.model = model;
    this.corrections = model.totals.openLedger();
  }

  /** Returns the pools whose counts can change no more. Ask before the counts are read. */
  static Set<PoolRecord> over(List<PoolRecord> pools) {
    Set<PoolRecord> over = new HashSet<>(pools);
    over.removeIf(pool -> !pool.hasEnded() || pool.undecided.get() > 0);
    return over;
  }

  /** Corrects these counts, and all later ones. It needs the reader's lock. */
  void settle(Map<Series, long[]> counts, List<PoolRecord> pools, Set<PoolRecord> over, long now) {
    Map<Series, Long> finished = new HashMap<>();
    counts.forEach(
        (series, own) -> {
          if (series.kind == Series.Kind.TASKS && series.parent != null) {
            finished.merge(series.parent, Layout.finishedOf(own), Long::sum);
          }
        });
    Map<Series, List<PoolRecord>> byGroup = new HashMap<>();
    for (Series group : model.catalog.all(Series.Kind.POOL)) {
      // Its pools may all have been collected by now.
      if (group.exposesQueue && group.detail instanceof Site) {
        byGroup.put(group, new ArrayList<>());
      }
    }
    for (PoolRecord pool : pools) {
      Series group = pool.groupIfNamed();
      if (group != null && group.detail instanceof Site && group.current() == group) {
        byGroup.computeIfAbsent(group, unused -> new ArrayList<>()).add(pool);
      }
    }
    Map<Series, Rest> next = new HashMap<>();
    byGroup.forEach(
        (group, members) -> {
          long[] own = Totals.countsOf(counts, group);
          Rest rest = new Rest(own[Layout.SUBMITTED], finished.getOrDefault(group, 0L), now);
          long delayed = rest.submitted == rest.finished ? -1 : delayedIfAtRest(members);
          Rest before = rests.get(group);
          long missing = rest.submitted - rest.finished - delayed;
          if (delayed < 0 || missing == 0 || !areAllUnfinished(members, delayed)) {
            return;
          }
          rest =
              before != null
                      && before.submitted == rest.submitted
                      && before.finished == rest.finished
                  ? before
                  : rest;
          // A pool that is newer than the list of pools may be missing from the members.
          boolean isOver =
              over.containsAll(members)
                  && model.pools.all().stream()
                      .allMatch(pool -> pool.groupIfNamed() != group || over.contains(pool));
          if (now - rest.since >= REST_NANOS || isOver) {
            correct(
                counts,
                missing > 0 ? model.catalog.get(Series.Kind.TASKS, group, "", REMOVED) : group,
                missing > 0 ? Layout.CANCELLED : Layout.SUBMITTED,
                Math.abs(missing));
          } else {
            next.put(group, rest);
          }
        });
    rests = next;
  }

  private void correct(Map<Series, long[]> counts, Series series, int counter, long tasks) {
    corrections.cell(series).counts[counter] += tasks;
    Totals.countsOf(counts, series)[counter] += tasks;
  }

  /**
   * A cancelled timer is counted at once, but may stay in the queue until it is due. The number is
   * read again, since such timers may have left in between.
   */
  private static boolean areAllUnfinished(List<PoolRecord> pools, long delayed) {
    for (PoolRecord pool : pools) {
      Object executor = pool.executor();
      if (executor != null && pool.reader.keepsCancelled(executor)) {
        return false;
      }
    }
    return delayedIfAtRest(pools) == delayed;
  }

  /** Returns how many tasks wait for their time, or -1 unless the pools have nothing else to do. */
  private static long delayedIfAtRest(List<PoolRecord> pools) {
    long delayed = 0;
    for (PoolRecord pool : pools) {
      Object executor = pool.executor();
      if (!pool.reader.exposesQueue() || pool.undecided.get() > 0) {
        return -1;
      }
      if (executor != null) {
        List<PoolReader.Worker> workers =
            pool.reader.queued(executor) == 0 ? pool.reader.workers(executor) : null;
        if (workers == null || workers.stream().anyMatch(PoolReader.Worker::isBusy)) {
          return -1;
        }
        delayed += pool.reader.delayed(executor);
      }
    }
    return delayed;
  }
}
