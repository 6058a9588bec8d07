package jompt.internal.rules.pools;

import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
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
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.internal.rules.tasks.TaskStore;
import org.jspecify.annotations.Nullable;

/** The submissions of a {@code ScheduledThreadPoolExecutor}. Each run of a periodic task is one. */
@Rule(name = "thread_pool", target = "java.util.concurrent.ScheduledThreadPoolExecutor")
public final class ScheduledPoolRule {
  private static final String TASK =
      "java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask";

  private ScheduledPoolRule() {}

  /** A subclass may wrap the task in its own, whose methods are the application's. */
  @After(
      in = TASK,
      method = {"<init>", "setNextRunTime"},
      needs = Needs.COUNTS)
  public static void getsItsTime(ThreadRecord thread, @This Object task) {
    Notes.of(thread).scheduledTask = task;
  }

  @After(in = TASK, method = "run", needs = Needs.COUNTS)
  public static void ran(ThreadRecord thread) {
    Notes.of(thread).scheduledTask = null;
  }

  @Before(method = "delayedExecute", needs = Needs.COUNTS)
  @Before(method = "reExecutePeriodic", call = "add", needs = Needs.COUNTS)
  public static @Nullable Scope schedules(
      ThreadRecord thread,
      @This Object executor,
      @Arg(0) Object task,
      @Field("removeOnCancel") boolean removesOnCancel) {
    Notes notes = Notes.of(thread);
    Object jdksOwn = task.getClass().getClassLoader() == null ? task : notes.scheduledTask;
    notes.scheduledTask = null;
    PoolRecord pool = thread.model.pools.watched(thread, executor);
    if (pool == null || !(jdksOwn instanceof RunnableScheduledFuture<?> future)) {
      return null;
    }
    boolean lingers = !removesOnCancel && future.getDelay(TimeUnit.NANOSECONDS) > 0;
    if (future == task
        && !future.isPeriodic()
        && PoolTasks.trySubmitUnrecorded(thread, pool, lingers)) {
      return null;
    }
    PoolTasks.schedule(
        thread, pool, task, future.getDelay(TimeUnit.NANOSECONDS), future.isPeriodic());
    return thread.model.tracksTasks ? RuntimeScope.open(thread) : null;
  }

  @Before(in = TASK, method = "cancel", needs = Needs.COUNTS)
  public static Notes cancels(ThreadRecord thread, @This Object task) {
    Notes notes = Notes.of(thread);
    notes.cancelledFunction = JdkTasks.functionOf(task);
    return notes;
  }

  @After(of = "cancels")
  public static void cancelled(@Entered Notes notes) {
    notes.cancelledFunction = null;
  }

  /** One that has a record is counted by the {@code cancel} that follows. */
  @After(method = "onShutdown", call = "remove", needs = Needs.COUNTS)
  public static void drops(
      ThreadRecord thread, @This Object executor, @Arg(0) Object task, @Result boolean removed) {
    if (removed && TaskStore.peek(thread.model, task) == null) {
      PoolTasks.discard(thread, executor, task, Outcome.CANCELLED);
    }
  }

  @Before(method = "delayedExecute", needs = Needs.TASKS)
  public static void toolSchedules(@This Object executor, @Arg(0) Object task) {
    PoolTasks.markIfByTool(executor, task);
  }
}
