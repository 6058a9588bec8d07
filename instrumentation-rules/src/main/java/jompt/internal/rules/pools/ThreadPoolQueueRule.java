package jompt.internal.rules.pools;

import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.ExplicitTask;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.threads.RuntimeScope;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Notes;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.internal.rules.tasks.TaskStore;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that enter a {@code ThreadPoolExecutor}'s queue, are refused, or leave it without a run.
 */
@Rule(name = "thread_pool", target = "java.util.concurrent.ThreadPoolExecutor")
public final class ThreadPoolQueueRule {
  private ThreadPoolQueueRule() {}

  @Before(method = "execute", needs = Needs.COUNTS)
  public static void submits(
      ThreadRecord thread, @This Object executor, @Arg(0) @Nullable Object task) {
    PoolRecord pool = thread.model.pools.watched(thread, executor);
    if (pool != null && task != null) {
      if (thread.notes instanceof Notes notes && notes.refusedTask == task) {
        // The handler tries again, which is another submission.
        notes.refusedTask = null;
        PoolTasks.discard(thread, pool, task, Outcome.REJECTED);
      }
      PoolTasks.submit(thread, pool, task);
    }
  }

  @Before(method = "execute", needs = Needs.TASKS)
  public static @Nullable Scope queues(ThreadRecord thread, @This Object executor) {
    return thread.model.pools.watched(thread, executor) == null ? null : RuntimeScope.open(thread);
  }

  @Before(method = "execute", needs = Needs.TASKS)
  public static void toolSubmits(@This Object executor, @Arg(0) @Nullable Object task) {
    if (task != null) {
      PoolTasks.markIfByTool(executor, task);
    }
  }

  /** The application's own handler may put the task into the queue after all, so it is awaited. */
  @Before(method = "reject", needs = Needs.COUNTS)
  public static @Nullable Refusal rejects(
      ThreadRecord thread,
      @This Object executor,
      @Arg(0) Object task,
      @Field("handler") Object handler) {
    PoolRecord pool = thread.model.pools.watched(thread, executor);
    if (pool == null) {
      return null;
    }
    if (handler.getClass().getClassLoader() == null) {
      PoolTasks.discard(thread, pool, task, Outcome.REJECTED);
      return null;
    }
    Notes notes = Notes.of(thread);
    Refusal refusal = new Refusal(pool, TaskStore.peek(thread.model, task), notes.refusedTask);
    notes.refusedTask = task;
    pool.undecided.incrementAndGet();
    return refusal;
  }

  /** A task in the hands of a handler, its submission, and the task that the thread had in hand. */
  public record Refusal(PoolRecord pool, @Nullable Object submission, @Nullable Object outerTask) {}

  @After(of = "rejects")
  public static void handled(
      ThreadRecord thread,
      @Entered Refusal refusal,
      @Arg(0) Object task,
      @Field("workQueue") Object queue,
      @Thrown @Nullable Throwable thrown) {
    Notes notes = Notes.of(thread);
    boolean isQueued =
        thrown == null
            && (QueueReader.seemsToHold(queue, task)
                || (refusal.submission instanceof ExplicitTask record && !record.isPending()));
    if (notes.refusedTask == task && !isQueued) {
      PoolTasks.discard(thread, refusal.pool, task, Outcome.REJECTED);
    }
    notes.refusedTask = refusal.outerTask;
    refusal.pool.undecided.decrementAndGet();
  }

  @Before(
      in = "java.util.concurrent.ThreadPoolExecutor$CallerRunsPolicy",
      method = "rejectedExecution",
      call = "run",
      needs = Needs.TASKS)
  public static Object callerRuns(ThreadRecord thread, @Receiver Object task) {
    return TaskRuns.beginUndeferred(thread, JdkTasks.functionOf(task), false);
  }

  @After(of = "callerRuns")
  public static void callerRan(
      ThreadRecord thread,
      @Receiver Object task,
      @Entered Object token,
      @Thrown @Nullable Throwable thrown) {
    PoolTasks.end(thread, token, task, thrown);
  }

  @After(
      in = "java.util.concurrent.ThreadPoolExecutor$DiscardOldestPolicy",
      method = "rejectedExecution",
      call = "poll",
      needs = Needs.COUNTS)
  public static void droppedOldest(ThreadRecord thread, @Result @Nullable Object task) {
    PoolRecord pool = thread.lastPool();
    Object executor = pool == null ? null : pool.get();
    if (executor != null) {
      PoolTasks.discard(thread, executor, task, Outcome.CANCELLED);
    }
  }

  /** When {@code execute} itself removes a task, it goes on to reject it. */
  @Before(method = "execute", call = "remove", needs = Needs.COUNTS)
  public static void takesBack(ThreadRecord thread, @Arg(0) Object task) {
    Notes.of(thread).takenBack = task;
  }

  @After(of = "takesBack")
  public static void tookBack(ThreadRecord thread) {
    Notes.of(thread).takenBack = null;
  }

  @After(method = "remove", needs = Needs.COUNTS)
  public static void removed(
      ThreadRecord thread, @This Object executor, @Arg(0) Object task, @Result boolean removed) {
    if (removed && Notes.of(thread).takenBack != task) {
      PoolTasks.discard(thread, executor, task, Outcome.CANCELLED);
    }
  }

  @After(method = "purge", call = "isCancelled", needs = Needs.COUNTS)
  public static void purges(
      ThreadRecord thread,
      @This Object executor,
      @Receiver Object task,
      @Result boolean cancelled) {
    if (cancelled) {
      PoolTasks.discard(thread, executor, task, Outcome.CANCELLED);
    }
  }
}
