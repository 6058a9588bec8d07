package jompt.internal.rules.pools;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.ExplicitTask;
import jompt.internal.model.tasks.Origin;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.tasks.Run;
import jompt.internal.model.tasks.Submissions;
import jompt.internal.model.tasks.TaskKeeping;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.MutedScope;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.RuntimeScope;
import jompt.internal.model.threads.TaskRecord;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.Notes;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.tasks.JdkStages;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.internal.rules.tasks.TaskStore;
import jompt.ompt.Callback;
import jompt.ompt.WaitId;
import org.jspecify.annotations.Nullable;

/** What all pools do with a task. */
public final class PoolTasks {
  /** The submission of a task that a tool, not the application, has handed to a watched pool. */
  private static final Object BY_TOOL = new Object();

  private PoolTasks() {}

  /** Counts a task that is about to be queued. */
  public static void submit(ThreadRecord thread, PoolRecord pool, Object task) {
    Origin origin = Submissions.count(thread, pool);
    if (needsRecord(thread)) {
      record(thread, origin, task, 0, false);
    } else if (task instanceof ForkJoinTask<?>) {
      // Only this tells a queued fork/join task from one that is merely invoked.
      TaskStore.put(thread.model, task, origin);
    } else {
      TaskStore.putUnrecorded(thread.model, task);
    }
  }

  /**
   * Counts a task that passes through no queue, and returns its submission for {@link
   * #beginDirectly}. That spares the table.
   */
  public static @Nullable Object submitDirectly(ThreadRecord thread, PoolRecord pool, Object task) {
    if (TaskKeeping.of(thread.model).announcesTasks()
        || (thread.notes instanceof Notes notes && notes.taskFunction != null)) {
      submit(thread, pool, task);
      return null;
    }
    Origin origin = Submissions.count(thread, pool);
    return TaskKeeping.of(thread.model).needsNoRecord(thread)
        ? origin
        : Submissions.record(thread, origin, JdkTasks.functionOf(task), false);
  }

  /** Like {@link #begin}, for what {@link #submitDirectly} has returned. */
  public static @Nullable Object beginDirectly(
      ThreadRecord thread, PoolRecord pool, Object task, @Nullable Object submission) {
    return submission == null ? begin(thread, pool, task) : begin(thread, pool, task, submission);
  }

  /** Counts a task that may be due later, and gives it a record. */
  public static void schedule(
      ThreadRecord thread, PoolRecord pool, Object task, long delayNanos, boolean periodic) {
    record(thread, Submissions.count(thread, pool), task, delayNanos, periodic);
  }

  /**
   * Counts a task that knows its own due time, and returns true, unless it is to get a record.
   *
   * @param lingers whether it would stay in the queue if it were cancelled. Only a record lets that
   *     be counted at once, but such timers must leave half of the table to all other tasks.
   */
  static boolean trySubmitUnrecorded(ThreadRecord thread, PoolRecord pool, boolean lingers) {
    Model model = thread.model;
    if (!model.tracksTasks && model.submissions.isHalfFull()) {
      if (lingers) {
        model.drops.add(Drops.Kind.TASKS);
      }
    } else if (lingers || needsRecord(thread)) {
      return false;
    }
    Submissions.count(thread, pool);
    return true;
  }

  private static boolean needsRecord(ThreadRecord thread) {
    return !TaskKeeping.of(thread.model).needsNoRecord(thread)
        || (thread.notes instanceof Notes notes && notes.taskFunction != null);
  }

  @DontInline
  private static void record(
      ThreadRecord thread, Origin origin, Object task, long delayNanos, boolean periodic) {
    Model model = thread.model;
    Object function = JdkTasks.functionOf(task);
    Object told = thread.notes instanceof Notes notes ? notes.taskFunction : null;
    ExplicitTask record =
        Submissions.record(thread, origin, told != null ? told : function, periodic);
    if (delayNanos > 0 || periodic) {
      Submissions.delay(thread, record, delayNanos);
    }
    if (!TaskStore.put(model, task, record) || !TaskKeeping.of(model).announcesTasks()) {
      return;
    }
    Object stage = function == task ? task : outermostFuture(task);
    List<Object> sources = function == task ? List.of() : JdkStages.sourcesOf(stage);
    record.dependent = !sources.isEmpty();
    TaskKeeping.of(thread.model).announce(thread, record, function);
    Object stageFuture = function == task ? null : JdkStages.futureOf(stage);
    if (stageFuture != null && record.dependent) {
      reportDependences(thread, record, sources, stageFuture);
    }
    Object future = stageFuture != null ? stageFuture : stage;
    if (future instanceof Future<?>
        && TaskStore.kept(model, future) != record
        && TaskKeeping.of(model).linksProducers(model)) {
      Results.link(model, future, record);
    }
  }

  /** Returns the future that the application holds: the task, unless that only carries another. */
  private static Object outermostFuture(Object task) {
    Object inner = JdkTasks.innerOf(task);
    if (inner != null && !(inner instanceof Future<?>) && task instanceof FutureTask<?>) {
      inner = JdkTasks.innerOf(inner);
    }
    return inner instanceof FutureTask<?> ? inner : task;
  }

  private static void reportDependences(
      ThreadRecord thread, TaskRecord task, List<Object> sources, Object future) {
    Model model = thread.model;
    if (model.callbacks.wants(Callback.DEPENDENCES)) {
      List<WaitId> in = new ArrayList<>();
      for (Object source : sources) {
        in.add(model.objects.waitIdOf(source));
      }
      model.callbacks.dependences(thread, task, List.copyOf(in), model.objects.waitIdOf(future));
    }
    for (Object source : sources) {
      TaskRecord producer =
          JdkStages.resultOf(source) == null ? null : Results.producerOf(model, source);
      if (producer != null) {
        model.callbacks.taskDependence(thread, producer, task);
      }
    }
  }

  /** Marks a task that a tool submits, so that its run causes no events. */
  static void markIfByTool(Object executor, Object task) {
    Model model = Running.model();
    PoolRecord pool =
        model == null || !Hooks.isMuted(model) ? null : model.pools.ownOrKnown(executor);
    if (model != null
        && pool != null
        && !pool.hidden
        && !JdkThreads.isJvmService(Thread.currentThread())) {
      TaskStore.put(model, task, BY_TOOL);
    }
  }

  /**
   * Begins the run of a task that a pool has taken from its queue, and returns its token, if it is
   * to run.
   */
  public static @Nullable Object begin(ThreadRecord thread, PoolRecord pool, Object task) {
    return begin(thread, pool, task, TaskStore.take(thread.model, task));
  }

  static @Nullable Object begin(
      ThreadRecord thread, PoolRecord pool, Object task, @Nullable Object submission) {
    if (submission == BY_TOOL) {
      return MutedScope.open(thread);
    }
    if (isDone(task)) {
      Submissions.discard(thread, submission, pool, JdkTasks.functionOf(task), Outcome.CANCELLED);
      return null;
    }
    if (submission instanceof ExplicitTask record) {
      return record.claim() ? TaskRuns.begin(thread, record) : null;
    }
    Object function = JdkTasks.functionOf(task);
    long overdue = submission == null ? QueueReader.overdueNanos(task) : -1;
    return overdue >= 0
        ? TaskRuns.beginOverdue(thread, pool, function, overdue)
        : TaskRuns.begin(thread, (Origin) submission, pool, function);
  }

  private static boolean isDone(Object task) {
    return task instanceof FutureTask<?>
        ? JdkTasks.outcomeOf((FutureTask<?>) outermostFuture(task)) == Outcome.CANCELLED
        : task instanceof ForkJoinTask<?> forkJoin && JdkTasks.isDone(forkJoin);
  }

  /** Ends a run. What a task throws at its pool has no future to hold it. */
  public static void end(
      ThreadRecord thread, Object token, Object task, @Nullable Throwable thrown) {
    if (thrown != null && !thread.hidden) {
      Results.failed(thread, null, thrown, JdkTasks.functionOf(task));
    }
    Outcome returned = JdkTasks.outcomeOfRun(thread, task);
    TaskRuns.end(thread, token, thrown != null ? Outcome.FAILED : returned);
  }

  /** Ends a task that has left an executor's queue, or never got into it. */
  public static void discard(
      ThreadRecord thread, Object executor, @Nullable Object task, Outcome outcome) {
    PoolRecord pool = task == null ? null : thread.model.pools.watched(thread, executor);
    if (pool != null && task != null) {
      discard(thread, pool, task, outcome);
    }
  }

  public static void discard(
      ThreadRecord thread,
      PoolRecord pool,
      Object task,
      @Nullable Object submission,
      Outcome outcome) {
    if (submission == null
        && thread.notes instanceof Notes notes
        && notes.cancelledFunction != null) {
      TaskRuns.endUnwatched(thread, pool, notes.cancelledFunction, outcome);
    } else if (submission != BY_TOOL) {
      Submissions.discard(thread, submission, pool, JdkTasks.functionOf(task), outcome);
    }
  }

  /** Ends a task that has left a pool's queue, or never got into it. */
  public static void discard(ThreadRecord thread, PoolRecord pool, Object task, Outcome outcome) {
    discard(thread, pool, task, TaskStore.take(thread.model, task), outcome);
  }

  /** Makes the run under way end as failed, although what it threw has been caught. */
  public static void failCurrent(ThreadRecord thread, @Nullable Throwable failure) {
    if (endCurrentAs(thread, Outcome.FAILED) && failure != null) {
      Results.failed(thread, null, failure, null);
    }
  }

  /** Settles the outcome of the run under way, and returns whether there is one. */
  static boolean endCurrentAs(ThreadRecord thread, Outcome outcome) {
    if (thread.pool == null && !(thread.top instanceof Run)) {
      return false;
    }
    Notes.of(thread).trueOutcome = outcome;
    // A run in the current batch would end without a look at the notes.
    thread.batch = null;
    return true;
  }

  /**
   * Reports a successful {@code cancel}. A task with no record is counted when it leaves its queue.
   */
  public static void cancelled(ThreadRecord thread, Object task) {
    if (!(thread.top instanceof RuntimeScope)) {
      TaskKeeping.of(thread.model).reportCancellation(thread);
    }
    boolean isRefused = thread.notes instanceof Notes notes && notes.refusedTask == task;
    if (!isRefused && TaskStore.peek(thread.model, task) instanceof ExplicitTask record) {
      Submissions.discard(thread, record, Outcome.CANCELLED);
    }
  }

  /** Returns the pool that a submission went to. */
  static @Nullable PoolRecord poolOf(ThreadRecord thread, @Nullable Object submission) {
    return submission instanceof Origin origin
        ? origin.pool()
        : submission instanceof ExplicitTask record ? record.pool() : thread.pool;
  }
}
