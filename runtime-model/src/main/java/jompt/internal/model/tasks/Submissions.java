package jompt.internal.model.tasks;

import java.lang.reflect.Method;
import java.util.concurrent.ForkJoinTask;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.evidence.EndedTask;
import jompt.internal.model.evidence.EndedTasks;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.objects.TaskKind;
import jompt.internal.model.objects.TaskKinds;
import jompt.internal.model.sites.CallSite;
import jompt.internal.model.sites.Stacks;
import jompt.internal.model.sites.WalkBudget;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.RegionRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Tasks that are handed to a pool, and those that leave it without running. */
public final class Submissions {

  private Submissions() {}

  /** Counts a submission to a watched pool. */
  public static Origin count(ThreadRecord thread, PoolRecord pool) {
    SubmissionBatch batch = TaskState.of(thread).submissions;
    if (batch == null || !batch.isCurrentFor(pool)) {
      if (pool.groupIfNamed() == null) {
        return countBeforeFirstWorker(thread, pool);
      }
      batch = newBatch(thread, pool);
    }
    batch.counts[Layout.SUBMITTED]++;
    return batch.origin;
  }

  @DontInline
  private static Origin countBeforeFirstWorker(ThreadRecord thread, PoolRecord pool) {
    pool.begin(thread);
    pool.countOutsideCells(1);
    return new Origin(pool, Origin.OUTSIDER, thread.clock.coarse());
  }

  @DontInline
  private static SubmissionBatch newBatch(ThreadRecord thread, PoolRecord pool) {
    pool.begin(thread);
    thread.stir();
    SubmissionBatch batch = new SubmissionBatch(thread, pool);
    // A virtual thread's counters are its carrier's, which may be another next time.
    TaskState.of(thread).submissions = thread.virtual ? null : batch;
    return batch;
  }

  /** Makes the record of a submission. Store it, then {@link TaskKeeping#announce} it. */
  public static ExplicitTask record(
      ThreadRecord thread, Origin origin, Object function, boolean periodic) {
    Model model = thread.model;
    TaskKind kind = model.taskKinds.of(thread, function);
    ExplicitTask task =
        ExplicitTask.deferred(
            thread,
            function instanceof Method
                ? kind.site()
                : periodic ? siteOfPeriodicTask(thread, kind) : siteOfNewTask(thread, kind),
            origin.pool());
    task.periodic = periodic;
    task.origin = origin;
    task.kind = kind;
    task.ofJdk = kind.ofJdk;
    TaskKeeping.of(model).place(thread, task);
    if (kind.owner == Frames.Owner.APPLICATION
        && !periodic
        && !(function instanceof ForkJoinTask<?>)
        && model.endedTasks.hasRoomFor(EndedTask.Ending.RETURNED)) {
      task.remains = new EndedTask(function, task.site(), origin.pool());
    }
    task.markPending();
    return task;
  }

  /** Notes that a task is not due at once. */
  public static void delay(ThreadRecord thread, ExplicitTask task, long delayNanos) {
    task.delayNanos = Math.max(0, delayNanos);
    if (task.submittedAt == ExplicitTask.UNTIMED) {
      task.submittedAt = thread.clock.now();
    }
  }

  /**
   * Periodic tasks are few, so the first run gets a stack walk, and each passes its site to the
   * next.
   */
  private static Site siteOfPeriodicTask(ThreadRecord thread, TaskKind kind) {
    Site site = thread.takeApplicationsCallSite(CallSite.Kind.TASK);
    ExplicitTask running = Run.innermostRecord(thread);
    if (site == null && running != null && running.periodic && running.kind == kind) {
      return running.site();
    }
    if (site == null && thread.model.walks.allows(WalkBudget.Purpose.NAME)) {
      site = Stacks.application();
    }
    return kind.learnSite(site, thread.model.walks);
  }

  static Site siteOfNewTask(ThreadRecord thread, TaskKind kind) {
    Site site = thread.takeApplicationsCallSite(CallSite.Kind.TASK);
    if (site == null) {
      site = thread.top.sharedSite();
    }
    RegionRecord region = thread.top.region;
    if (site == null && kind.ofJdk && region != null) {
      return region.site();
    }
    if (site == null
        && kind.ofJdk
        && thread.top instanceof Run run
        && run.record != null
        && run.record.ofJdk) {
      // A worker is in no region unless tasks are tracked, but its task has the stream's site.
      return run.record.site();
    }
    if (site == null && thread.model.demand.callSites()) {
      site = TaskState.of(thread).submitterOf(kind, thread.model.walks);
    }
    return kind.learnSite(site, thread.model.walks);
  }

  /**
   * Ends a task that has left its pool and will never run.
   *
   * @param submission its origin or its record, if it has either
   */
  public static void discard(
      ThreadRecord thread,
      @Nullable Object submission,
      PoolRecord pool,
      Object function,
      Outcome outcome) {
    EndedTasks ended = thread.model.endedTasks;
    if (ended.hasRoomFor(EndedTask.Ending.DISCARDED)) {
      Site site =
          submission instanceof ExplicitTask task
              ? task.site()
              : thread.model.taskKinds.of(thread, function).site();
      ended.add(new EndedTask(function, site, pool), thread.id, EndedTask.Ending.DISCARDED, null);
    }
    if (submission instanceof ExplicitTask task) {
      discard(thread, task, outcome);
    } else {
      TaskKinds kinds = thread.model.taskKinds;
      kinds.cell(thread, kinds.of(thread, function), pool).counts[outcome.counter]++;
    }
  }

  /** Ends a task that will never run, unless another thread has noticed first. */
  public static void discard(ThreadRecord thread, ExplicitTask task, Outcome outcome) {
    if (task.markDiscarded()) {
      task.cell(thread).counts[outcome.counter]++;
      TaskKeeping.of(thread.model).reportDiscard(thread, task);
    }
  }

  /** Tells the tools that a task will not be seen to run: it is lost, or the agent stops. */
  public static void abandon(ThreadRecord thread, ExplicitTask task) {
    if (task.markDiscarded()) {
      TaskKeeping.of(thread.model).reportDiscard(thread, task);
    }
  }
}
