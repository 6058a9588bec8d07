package jompt.internal.model.tasks;

import java.util.Objects;
import jompt.internal.model.counters.Catalog;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.teams.RegionRecord;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.teams.Worksharing;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.DispatchKind;
import org.jspecify.annotations.Nullable;

/**
 * The begin and the end of a task's run.
 *
 * <p>This is the hottest path. A task that is neither timed nor tracked gets no scope and allocates
 * nothing: {@code begin} packs what {@code end} needs into a token, which woven code keeps in a
 * local variable.
 *
 * <p>A run's time leaves out the tasks that ran inside it. So the token holds the thread's <em>own
 * ticks</em>: the coarse time less what has been charged to tasks that ended. A task that ends is
 * charged the own ticks since its begin, which takes them out of the tasks around it.
 */
public final class TaskRuns {
  /** The token of something that is not a task. */
  public static final long NONE = 0;

  // A positive token: 1, the depth of the top scope, the series' index, the own ticks.
  // A negative one is the complement of the depth to unwind to.
  private static final int TICK_SHIFT = 16;
  private static final int SERIES_SHIFT = 40;
  private static final int DEPTH_SHIFT = 53;
  private static final long PLAIN = 1L << 62;
  private static final long TICKS_MASK = (1L << SERIES_SHIFT) - 1;

  private TaskRuns() {}

  /** Begins a task of which only the origin, or not even that, was kept. */
  public static long begin(
      ThreadRecord thread, @Nullable Origin origin, PoolRecord pool, Object function) {
    Cell cell = thread.taskCell;
    TaskKind kind = thread.taskKind;
    if (cell == null
        || kind == null
        || cell.series.parent != pool.group
        || !kind.refersTo(function.getClass())) {
      kind = thread.model.taskKinds.of(function);
      cell = switchKind(thread, kind, pool);
    }
    if (origin == null) {
      cell.addQueueTimeLikeLast();
    } else {
      leaveQueue(thread, cell, origin);
    }
    Scope top = thread.top;
    boolean skipped = thread.runSampler.skips(thread.clock) && cell.hasSample();
    if (skipped && top.plain && !thread.model.tracksTasks) {
      return PLAIN
          | (long) top.depth << DEPTH_SHIFT
          | (long) cell.series.index << SERIES_SHIFT
          | (ownTicks(thread) & TICKS_MASK);
    }
    TaskRecord task =
        thread.model.tracksTasks ? Submissions.firstSeen(thread, pool, kind, function) : null;
    return open(thread, task, cell.series, !skipped);
  }

  /** Begins a submitted task that has a record, which the caller has claimed. */
  public static long begin(ThreadRecord thread, TaskRecord task) {
    Origin origin = Objects.requireNonNull(task.origin);
    Cell cell = thread.taskCell;
    if (cell == null
        || task.ofJdk
        || task.kind != thread.taskKind
        || cell.series.parent != origin.pool.group) {
      cell =
          task.ofJdk
              ? thread.model.taskKinds.cell(thread, task)
              : switchKind(thread, Objects.requireNonNull(task.kind), origin.pool);
    }
    if (task.submittedAt == TaskRecord.UNTIMED) {
      leaveQueue(thread, cell, origin);
    } else {
      cell.addTimed(
          Layout.QUEUE_TIME, Math.max(0, thread.clock.now() - task.submittedAt - task.delayNanos));
      countSteal(thread, origin);
    }
    return open(
        thread, task, cell.series, !(thread.runSampler.skips(thread.clock) && cell.hasSample()));
  }

  /**
   * Begins a tracked task that was never submitted. Its record is then the thread's current task.
   */
  public static long beginUndeferred(ThreadRecord thread, Object function, boolean forkJoin) {
    int depth = thread.top.depth;
    TaskKind kind = thread.model.taskKinds.of(function);
    TaskRecord task =
        TaskRecord.undeferred(thread, Submissions.siteOfNewTask(thread, kind), thread.pool);
    task.region = thread.top.region;
    task.ofJdk = kind.ofJdk;
    Submissions.announce(thread, task, function);
    thread.push(new Run(thread, task, forkJoin));
    return tokenFor(depth);
  }

  /** Returns the token whose end closes every scope deeper than {@code depth}. */
  public static long tokenFor(int depth) {
    return ~(long) depth;
  }

  /** Ends the run that a token stands for. */
  public static void end(ThreadRecord thread, long token, Outcome outcome) {
    if (token <= NONE) {
      endScopes(thread, token, outcome);
      return;
    }
    int depth = (int) (token >>> DEPTH_SHIFT) & (Scope.MAX_PLAIN_DEPTH - 1);
    if (thread.top.depth != depth) {
      thread.unwindTo(depth);
    }
    int series = (int) (token >>> SERIES_SHIFT) & (Catalog.MAX_SERIES - 1);
    Cell cell = thread.taskCell;
    if (cell == null || cell.series.index != series) {
      cell = Objects.requireNonNull(thread.ledger().find(series));
    }
    cell.addCoarse(Layout.RUN_TIME, chargeOwnTime(thread, token));
    cell.counts[outcome.counter]++;
  }

  private static void endScopes(ThreadRecord thread, long token, Outcome outcome) {
    if (token == NONE) {
      return;
    }
    int depth = (int) ~token;
    Run lowest = null;
    for (Scope scope = thread.top; scope != null && scope.depth > depth; scope = scope.parent) {
      if (scope instanceof Run run) {
        lowest = run;
      }
    }
    if (lowest != null) {
      lowest.outcome = outcome;
    }
    thread.unwindTo(depth);
  }

  private static long open(
      ThreadRecord thread, @Nullable TaskRecord task, Series series, boolean sampled) {
    RegionRecord region = task == null ? null : task.region;
    int depth = Teams.prepareToRun(thread, region);
    if (region != null && Teams.membershipOf(thread.top, region) == null) {
      region = null;
    }
    thread.push(new Run(thread, task, region, series, sampled || thread.model.timesAllTasks));
    if (region != null && task != null && task.section) {
      Worksharing.dispatch(thread, DispatchKind.SECTION);
    }
    return tokenFor(depth);
  }

  private static Cell switchKind(ThreadRecord thread, TaskKind kind, PoolRecord pool) {
    Cell cell = thread.model.taskKinds.cell(thread, kind, pool);
    if (!thread.virtual) {
      thread.taskKind = kind;
      thread.taskCell = cell;
    }
    return cell;
  }

  private static void leaveQueue(ThreadRecord thread, Cell cell, Origin origin) {
    cell.addCoarse(Layout.QUEUE_TIME, thread.clock.coarse() - origin.coarseTime);
    countSteal(thread, origin);
  }

  private static void countSteal(ThreadRecord thread, Origin origin) {
    if (origin.forker != thread.id && origin.forker != 0) {
      thread.ledger().cell(Objects.requireNonNull(origin.pool.group)).counts[Layout.STEALS]++;
    }
  }

  static long ownTicks(ThreadRecord thread) {
    return (thread.clock.coarse() >> TICK_SHIFT) - thread.chargedTicks;
  }

  /** Charges the own ticks since {@code start}, and returns them in nanoseconds. */
  static long chargeOwnTime(ThreadRecord thread, long start) {
    long ticks = (ownTicks(thread) - start) & TICKS_MASK;
    thread.chargedTicks += ticks;
    return ticks << TICK_SHIFT;
  }
}
