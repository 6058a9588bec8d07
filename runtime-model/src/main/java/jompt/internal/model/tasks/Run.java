package jompt.internal.model.tasks;

import java.util.Objects;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.evidence.EndedTask;
import jompt.internal.model.teams.RegionScope;
import jompt.internal.model.threads.Member;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.Sleeper;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.TaskStatus;
import org.jspecify.annotations.Nullable;

/** An explicit task while it runs, if it is tracked or timed, or changes the thread's state. */
public final class Run extends Scope {
  private static final long UNCLOCKED = -1;

  /** How the task ended; null if the agent stopped first. */
  @Nullable Outcome outcome;

  /** The task's record, which is also the current task only if tasks are tracked. */
  final @Nullable ExplicitTask record;

  /** The task's counters; an undeferred task has none, and its time stays with its creator. */
  private final @Nullable Series series;

  /** The thread's cell of them, as of the begin. */
  private final @Nullable Cell cell;

  private final boolean timed;
  private final boolean forkJoin;
  private long startNanos = UNCLOCKED;
  private long startOwnTime;
  private long nestedNanos;

  /** A submitted task. */
  Run(
      ThreadRecord thread,
      @Nullable ExplicitTask record,
      @Nullable RegionRecord region,
      Cell cell,
      boolean timed) {
    super(thread);
    this.record = record;
    this.series = cell.series;
    this.cell = cell;
    this.timed = timed;
    this.forkJoin = false;
    if (thread.model.tracksTasks && record != null) {
      this.task = record;
      this.region = region;
    }
    timedRun = timed ? this : null;
    work();
  }

  /** A thread's own task, which it has been sleeping in. */
  private Run(ThreadRecord thread, Series series, long startNanos) {
    super(thread);
    this.record = null;
    this.series = series;
    this.cell = null;
    this.timed = true;
    this.forkJoin = false;
    this.startNanos = startNanos;
    timedRun = this;
    work();
  }

  /** An undeferred task. */
  Run(ThreadRecord thread, ExplicitTask record, boolean forkJoin) {
    super(thread);
    this.series = null;
    this.record = record;
    this.cell = null;
    this.timed = false;
    this.forkJoin = forkJoin;
    this.task = record;
    work();
  }

  /** Returns the record of the task that a thread runs, which may have joined a barrier's team. */
  static @Nullable ExplicitTask innermostRecord(ThreadRecord thread) {
    Scope scope = thread.top;
    while (scope.parent != null
        && (scope instanceof RegionScope
            || (scope instanceof Member member && member.isOfBarrier()))) {
      scope = scope.parent;
    }
    return scope instanceof Run run ? run.record : null;
  }

  /** Returns whether tools know this run as a task. */
  public boolean isTracked() {
    return task == record;
  }

  @Override
  public boolean isTaskRun() {
    return true;
  }

  @Override
  public boolean isTrackedSubmission() {
    return isTracked() && series != null;
  }

  @Override
  public boolean isForkJoinRunByCaller() {
    return forkJoin;
  }

  /** Only a thread's own task can be folded, since the frames that call any other hold this. */
  @Override
  protected @Nullable Sleeper fold(Wait wait) {
    Object own = thread.ownTask;
    return own != null && series != null && timed && depth == 1
        ? new InOwnTask(wait, own, series, startNanos + nestedNanos)
        : null;
  }

  private static final class InOwnTask extends Sleeper {
    private final Object ownTask;
    private final Series series;
    private final long startNanos;

    InOwnTask(Wait wait, Object ownTask, Series series, long startNanos) {
      super(wait);
      this.ownTask = ownTask;
      this.series = series;
      this.startNanos = startNanos;
    }

    @Override
    protected void restoreTask(ThreadRecord thread) {
      thread.ownTask = ownTask;
      thread.restore(new Run(thread, series, startNanos));
    }
  }

  @Override
  protected void begin() {
    Scope below = Objects.requireNonNull(parent);
    if (isTracked()) {
      thread.callbacks.taskSchedule(thread, below.task, TaskStatus.SWITCH, task);
    }
    startOwnTime = TaskRuns.ownTime(thread);
    long dueAt = record == null ? ExplicitTask.UNTIMED : record.dueAt();
    if (cell != null && (timed || below.timedRun != null || dueAt != ExplicitTask.UNTIMED)) {
      startNanos = thread.clock.now();
      if (dueAt != ExplicitTask.UNTIMED) {
        cell.addTimed(Layout.QUEUE_TIME, Math.max(0, startNanos - dueAt));
      }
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
    if (record != null && record.remains != null) {
      if (outcome == Outcome.COMPLETED) {
        thread.model.endedTasks.add(record.remains, thread.id, EndedTask.Ending.RETURNED, null);
      }
      record.remains = null;
    }
    if (isTracked()) {
      boolean finished = outcome == Outcome.COMPLETED || outcome == Outcome.FAILED;
      thread.callbacks.taskSchedule(
          thread, task, finished ? TaskStatus.COMPLETE : TaskStatus.CANCEL, thread.top.task);
    }
  }

  private void count(Series counters) {
    long elapsed = startNanos == UNCLOCKED ? 0 : thread.clock.now() - startNanos;
    long coarseNanos = TaskRuns.chargeOwnTime(thread, startOwnTime);
    if (parent != null && parent.timedRun instanceof Run outer) {
      outer.nestedNanos += elapsed;
    }
    if (outcome == null) {
      return;
    }
    // A virtual thread may have moved to another carrier.
    Cell own = thread.virtual || cell == null ? thread.ledger().cell(counters) : cell;
    if (timed) {
      own.addTimed(Layout.RUN_TIME, Math.max(0, elapsed - nestedNanos));
    } else {
      own.addCoarse(Layout.RUN_TIME, coarseNanos);
    }
    own.counts[outcome.counter]++;
  }
}
