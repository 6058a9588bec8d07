package jompt.internal.rules.pools;

import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinTask;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Origin;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.internal.rules.tasks.TaskStore;
import org.jspecify.annotations.Nullable;

/** A {@code ForkJoinTask} that fails, is cancelled or is taken back. */
@Rule(name = "fork_join", target = "java.util.concurrent.ForkJoinTask")
public final class ForkJoinFailureRule {
  private ForkJoinFailureRule() {}

  @Before(method = "doExec", call = "trySetException", until = 21, needs = Needs.COUNTS)
  @Before(method = "trySetException", since = 22, needs = Needs.COUNTS)
  public static void fails(
      ThreadRecord thread, @This ForkJoinTask<?> task, @Arg(0) Throwable failure) {
    // A completer passes its failure up, and what execute() has wrapped goes to the thread's
    // handler.
    boolean passedOn =
        (task instanceof CountedCompleter<?> completer && completer.getCompleter() != null)
            || task.getClass()
                .getName()
                .equals("java.util.concurrent.ForkJoinTask$RunnableExecuteAction");
    if (!JdkTasks.isDone(task)) {
      Results.failed(thread, passedOn ? null : task, failure, JdkTasks.functionOf(task));
    }
  }

  /** A task of {@code invokeAny} catches what its function throws, and counts that in its root. */
  @Before(
      in = "java.util.concurrent.ForkJoinPool$InvokeAnyRoot",
      method = "tryComplete",
      call = "getAndDecrement",
      until = 21,
      needs = Needs.COUNTS)
  public static void candidateFails(ThreadRecord thread) {
    PoolTasks.failCurrent(thread, null);
  }

  @Before(
      in = "java.util.concurrent.ForkJoinTask$InvokeAnyRoot",
      method = "tryComplete",
      since = 22,
      needs = Needs.COUNTS)
  public static void candidateEnds(ThreadRecord thread, @Arg(2) @Nullable Throwable failure) {
    if (failure != null) {
      candidateFails(thread);
    }
  }

  /**
   * The caller of {@code invokeAny} cancels all tasks, and may reach the winner before it returns.
   */
  @Before(
      in = "java.util.concurrent.ForkJoinPool$InvokeAnyRoot",
      method = "tryComplete",
      call = "complete",
      until = 21,
      needs = Needs.COUNTS)
  @Before(
      in = "java.util.concurrent.ForkJoinTask$InvokeAnyRoot",
      method = "tryComplete",
      call = "quietlyComplete",
      since = 22,
      needs = Needs.COUNTS)
  public static void candidateWins(ThreadRecord thread, @This ForkJoinTask<?> root) {
    if (!JdkTasks.isDone(root)) {
      PoolTasks.endCurrentAs(thread, Outcome.COMPLETED);
    }
  }

  @Before(method = "getThrowableException", until = 21, needs = Needs.COUNTS)
  @Before(method = "getException/1", since = 22, needs = Needs.COUNTS)
  public static void readsFailure(ThreadRecord thread, @This ForkJoinTask<?> task) {
    if (JdkTasks.outcomeOf(task) == Outcome.FAILED) {
      Results.read(thread, task);
    }
  }

  @Before(method = "trySetCancelled", needs = Needs.COUNTS)
  public static boolean cancels(@This ForkJoinTask<?> task) {
    return JdkTasks.isDone(task);
  }

  @After(of = "cancels")
  public static void cancelled(
      ThreadRecord thread, @This ForkJoinTask<?> task, @Entered boolean wasDone) {
    if (!wasDone && JdkTasks.outcomeOf(task) == Outcome.CANCELLED) {
      PoolTasks.cancelled(thread, task);
    }
    if (TaskStore.peek(thread.model, task) instanceof Origin origin && origin.pool().stopping) {
      // The pool has taken it from its queue, so no run will count it.
      leftQueue(thread, task);
    }
  }

  @After(method = "tryUnfork", needs = Needs.COUNTS)
  public static void unforked(ThreadRecord thread, @This Object task, @Result boolean unforked) {
    if (unforked) {
      leftQueue(thread, task);
    }
  }

  private static void leftQueue(ThreadRecord thread, Object task) {
    Object submission = TaskStore.take(thread.model, task);
    PoolRecord pool = submission == null ? null : PoolTasks.poolOf(thread, submission);
    if (pool != null) {
      PoolTasks.discard(thread, pool, task, submission, Outcome.CANCELLED);
    }
  }
}
