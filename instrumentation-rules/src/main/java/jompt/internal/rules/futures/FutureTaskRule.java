package jompt.internal.rules.futures;

import java.util.concurrent.FutureTask;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.Results;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.pools.PoolTasks;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A {@code FutureTask}. Its run is seen by the pool that runs it. */
@Rule(name = "future_task", target = "java.util.concurrent.FutureTask")
public final class FutureTaskRule {
  private FutureTaskRule() {}

  /** A {@code get} is a taskwait even if the task is done, but only a tracking tool cares. */
  @Before(method = "awaitDone")
  @Before(method = "get", needs = Needs.TASKS)
  public static @Nullable Scope waits(ThreadRecord thread, @This Object future) {
    return Waits.mayBlock(thread, ThreadState.WAIT_TASKWAIT, future);
  }

  @Before(method = "setException", needs = Needs.COUNTS)
  public static void fails(
      ThreadRecord thread, @This FutureTask<?> future, @Arg(0) @Nullable Throwable failure) {
    if (failure != null && JdkTasks.outcomeOf(future) == Outcome.COMPLETED) {
      Results.failed(thread, future, failure, JdkTasks.functionOf(future));
    }
  }

  @Before(method = "report", needs = Needs.COUNTS)
  @Before(
      method = {"exceptionNow", "resultNow"},
      since = 19,
      needs = Needs.COUNTS)
  public static void reads(ThreadRecord thread, @This FutureTask<?> future) {
    Outcome outcome = JdkTasks.outcomeOf(future);
    if (outcome == Outcome.FAILED || (outcome == Outcome.COMPLETED && thread.model.tracksTasks)) {
      Results.read(thread, future);
    }
  }

  @After(method = "cancel", needs = Needs.COUNTS)
  public static void cancelled(
      ThreadRecord thread, @This Object future, @Result boolean cancelled) {
    if (cancelled) {
      PoolTasks.cancelled(thread, future);
    }
  }
}
