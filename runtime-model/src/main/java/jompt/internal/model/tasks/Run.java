package jompt.internal.model.tasks;

import java.util.Objects;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.teams.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.TaskStatus;
import org.jspecify.annotations.Nullable;

/** An explicit task while it runs, if it is tracked or timed, or changes the thread's state. */
public final class Run extends Scope {
  private static final long UNCLOCKED = -1;

  /** How the task ended; null if the agent stopped first. */
  @Nullable Outcome outcome;

  /** The task's record, which is also the current task only if tasks are tracked. */
  final @Nullable TaskRecord record;

  /** The task's counters; an undeferred task has none, and its time stays with its creator. */
  private final @Nullable Series series;

  private final boolean timed;
  private final boolean forkJoin;
  private long startNanos = UNCLOCKED;
  private long startTicks;
  private long nestedNanos;

  /** A submitted task. */
  Run(
      ThreadRecord thread,
      @Nullable TaskRecord record,
      @Nullable RegionRecord region,
      Series series,
      boolean timed) {
    super(thread);
    this.record = record;
    this.series = series;
    this.timed = timed;
    this.forkJoin = false;
    if (thread.model.tracksTasks && record != null) {
      this.task = record;
      this.region = region;
    }
    timesChildren = timed;
    work();
  }

  /** An undeferred task. */
  Run(ThreadRecord thread, TaskRecord record, boolean forkJoin) {
    super(thread);
    this.record = record;
    this.series = null;
    this.timed = false;
    this.forkJoin = forkJoin;
    this.task = record;
    work();
  }

  /** Returns whether tools know this run as a task. */
  public boolean isTracked() {
    return task == record;
  }

  public boolean isTrackedSubmission() {
    return isTracked() && series != null;
  }

  /** Returns whether this is an undeferred task that {@code ForkJoinTask} runs. */
  public boolean isForkJoin() {
    return forkJoin;
  }

  @Override
  protected void begin() {
    Scope below = Objects.requireNonNull(parent);
    if (isTracked()) {
      thread.model.callbacks.taskSchedule(thread, below.task, TaskStatus.SWITCH, task);
    }
    startTicks = TaskRuns.ownTicks(thread);
    if (series != null && (timed || below.timesChildren)) {
      startNanos = thread.clock.now();
      if (timed) {
        thread.runSampler.timed(thread.clock, startNanos);
      }
    }
  }

  @Override
  protected void end() {
    if (series != null) {
      count(series);
    }
    if (isTracked()) {
      boolean finished = outcome == Outcome.COMPLETED || outcome == Outcome.FAILED;
      thread.model.callbacks.taskSchedule(
          thread, task, finished ? TaskStatus.COMPLETE : TaskStatus.CANCEL, thread.top.task);
    }
  }

  private void count(Series counters) {
    long elapsed = startNanos == UNCLOCKED ? 0 : thread.clock.now() - startNanos;
    long coarseNanos = TaskRuns.chargeOwnTime(thread, startTicks);
    for (Scope below = parent; below != null && below.timesChildren; below = below.parent) {
      if (below instanceof Run run && run.series != null) {
        run.nestedNanos += elapsed;
        break;
      }
    }
    if (outcome == null) {
      return;
    }
    Cell cell = thread.ledger().cell(counters);
    if (timed) {
      cell.addTimed(Layout.RUN_TIME, Math.max(0, elapsed - nestedNanos));
    } else {
      cell.addCoarse(Layout.RUN_TIME, coarseNanos);
    }
    cell.counts[outcome.counter]++;
  }
}
