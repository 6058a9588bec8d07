package jompt.internal.model.tasks;

import java.util.Objects;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.objects.TaskKinds;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.teams.Worksharing;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.DispatchKind;
import org.jspecify.annotations.Nullable;

/**
 * The begin and the end of a task's run. Woven code keeps a token from one to the other: a {@link
 * Batch}, or else the lowest scope that the run has opened.
 *
 * <p>A run's time leaves out the tasks that ran inside it. So it is measured in the thread's
 * <em>own time</em>: the coarse time less what has been charged to tasks that ended. A task that
 * ends is charged the own time since its begin, which takes that out of the tasks around it.
 */
public final class TaskRuns {
  private TaskRuns() {}

  /** Begins a task that has no record, but tells by itself for how long it has been due. */
  public static Object beginOverdue(
      ThreadRecord thread, PoolRecord pool, Object function, long nanos) {
    TaskKinds kinds = thread.model.taskKinds;
    kinds.cell(thread, kinds.of(thread, function), pool).noteQueueTime(nanos);
    return begin(thread, null, pool, function);
  }

  /** Begins a task of which only the origin, or not even that, was kept. */
  public static Object begin(
      ThreadRecord thread, @Nullable Origin origin, PoolRecord pool, Object function) {
    if (thread.batch instanceof Batch batch
        && batch.admits(pool, function)
        && thread.runSampler.skipsWithinTick()) {
      leaveQueue(thread, batch.cell, origin);
      return batch;
    }
    return beginOutsideBatch(thread, origin, pool, function);
  }

  @DontInline
  private static Object beginOutsideBatch(
      ThreadRecord thread, @Nullable Origin origin, PoolRecord pool, Object function) {
    TaskKind kind = thread.model.taskKinds.of(thread, function);
    Cell cell = thread.model.taskKinds.cell(thread, kind, pool);
    leaveQueue(thread, cell, origin);
    boolean sampled = isSampled(thread, cell);
    ExplicitTask record = TaskKeeping.of(thread.model).recordLate(thread, pool, kind, function);
    if (record != null || sampled || !thread.top.plain) {
      return open(thread, record, cell, sampled);
    }
    Batch batch = new Batch(thread, pool, cell, function.getClass());
    thread.batch = batch;
    return batch;
  }

  /** Begins a submitted task that has a record, which the caller has claimed. */
  @DontInline
  public static Scope begin(ThreadRecord thread, ExplicitTask task) {
    Cell cell = task.cell(thread);
    if (task.submittedAt == ExplicitTask.UNTIMED) {
      leaveQueue(thread, cell, task.origin);
    } else {
      // The run files the queue time, since it reads the clock anyway.
      countSteal(thread, Objects.requireNonNull(task.origin));
    }
    return open(thread, task, cell, isSampled(thread, cell));
  }

  /** Begins a tracked task that was never submitted. */
  public static Scope beginUndeferred(ThreadRecord thread, Object function, boolean forkJoin) {
    TaskKind kind = thread.model.taskKinds.of(thread, function);
    ExplicitTask task =
        ExplicitTask.undeferred(thread, Submissions.siteOfNewTask(thread, kind), thread.pool);
    task.region = thread.top.region;
    task.ofJdk = kind.ofJdk;
    TaskTracking.INSTANCE.announce(thread, task, function);
    return thread.push(new Run(thread, task, forkJoin));
  }

  /** Ends the run that a token stands for. */
  public static void end(ThreadRecord thread, Object token, Outcome outcome) {
    if (token instanceof Batch batch) {
      if (outcome != Outcome.COMPLETED || !batch.tryComplete()) {
        endAfterBatch(thread, batch, outcome);
      }
      return;
    }
    Scope lowest = (Scope) token;
    Run run = null;
    for (Scope scope = thread.top;
        scope != null && scope.depth >= lowest.depth;
        scope = scope.parent) {
      if (scope instanceof Run lower) {
        run = lower;
      }
    }
    if (run != null) {
      run.outcome = outcome;
    }
    lowest.close();
  }

  /** Counts the end of a task whose begin was not seen. Its time is not known. */
  public static void endUnwatched(
      ThreadRecord thread, PoolRecord pool, Object function, Outcome outcome) {
    TaskKinds kinds = thread.model.taskKinds;
    kinds.cell(thread, kinds.of(thread, function), pool).counts[outcome.counter]++;
  }

  @DontInline
  private static void endAfterBatch(ThreadRecord thread, Batch batch, Outcome outcome) {
    thread.unwindTo(batch.depth);
    batch.cell.addCoarse(Layout.RUN_TIME, chargeOwnTime(thread, batch.ownTimeAtStart));
    batch.cell.counts[outcome.counter]++;
  }

  private static boolean isSampled(ThreadRecord thread, Cell cell) {
    return !thread.runSampler.skips(thread.clock) || !cell.hasSample();
  }

  @DontInline
  private static Scope open(
      ThreadRecord thread, @Nullable ExplicitTask task, Cell cell, boolean timed) {
    RegionRecord region = task == null ? null : task.region;
    Scope passingMember = Teams.prepareToRun(thread, region);
    if (region != null && thread.top.membershipOf(region) == null) {
      region = null;
    }
    Scope run = thread.push(new Run(thread, task, region, cell, timed));
    if (region != null && task != null && task.section) {
      Worksharing.dispatch(thread, DispatchKind.SECTION);
    }
    return passingMember != null ? passingMember : run;
  }

  private static void leaveQueue(ThreadRecord thread, Cell cell, @Nullable Origin origin) {
    if (origin == null) {
      cell.addQueueTimeLikeLast();
    } else {
      cell.addCoarse(Layout.QUEUE_TIME, thread.clock.coarse() - origin.coarseTime());
      countSteal(thread, origin);
    }
  }

  private static void countSteal(ThreadRecord thread, Origin origin) {
    if (origin.forker() != Origin.OUTSIDER
        && (origin.pool() != thread.pool || origin.forker() != thread.indexInPool)) {
      thread.ledger().cell(origin.pool().group()).counts[Layout.STEALS]++;
    }
  }

  static long ownTime(ThreadRecord thread) {
    return thread.clock.coarse() - TaskState.of(thread).chargedNanos;
  }

  /** Charges and returns the own time since {@code start}. */
  static long chargeOwnTime(ThreadRecord thread, long start) {
    long nanos = ownTime(thread) - start;
    if (nanos != 0) {
      TaskState.of(thread).chargedNanos += nanos;
      thread.batch = null;
    }
    return nanos;
  }
}
