package jompt.internal.rules.pools;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.OverheadScope;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.Notes;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Receiver;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.tasks.JdkTasks;
import org.jspecify.annotations.Nullable;

/** A {@code ThreadPoolExecutor}'s workers: their start, their looks into the queue, their runs. */
@Rule(name = "thread_pool", target = "java.util.concurrent.ThreadPoolExecutor")
public final class ThreadPoolWorkerRule {
  private ThreadPoolWorkerRule() {}

  /** It takes no record, because a thread that is not watched may start a watched pool's worker. */
  @Before(method = "addWorker", call = "start", until = 18)
  public static void startsWorker(@This Object executor, @Receiver Thread worker) {
    Model model = Running.model();
    if (model == null) {
      return;
    }
    PoolRecord pool =
        Hooks.isMuted(model)
            ? model.pools.ownOrKnown(executor)
            : model.pools.recordOf(executor, null);
    ThreadRecord record = model.threads.adopt(worker);
    if (pool != null && record != null && record.pool == null) {
      record.join(pool);
    }
  }

  @Before(method = "addWorker", call = "start", since = 19)
  public static void startsWorkerInContainer(@This Object executor, @Arg(0) Thread worker) {
    startsWorker(executor, worker);
  }

  @Before(method = "addWorker", call = "start")
  public static @Nullable Scope paysForWorker(ThreadRecord thread) {
    return OverheadScope.open(thread);
  }

  @Before(method = "runWorker")
  public static void entersLoop(ThreadRecord thread) {
    Notes.of(thread).inHookedLoop = true;
  }

  @Before(method = "runWorker", call = "run", needs = Needs.COUNTS)
  public static @Nullable Object runs(
      ThreadRecord thread, @This Object executor, @Receiver Object task) {
    Notes notes = Notes.of(thread);
    if (!notes.inHookedLoop) {
      // The loop has the hooks of an earlier attach, and getTask has begun this run already.
      notes.inHookedLoop = true;
      joinIfNew(thread, executor);
      Object begun = notes.unwrappedToken;
      notes.unwrappedTask = null;
      notes.unwrappedToken = null;
      if (begun != null) {
        return begun;
      }
    }
    return begin(thread, task);
  }

  private static @Nullable Object begin(ThreadRecord thread, Object task) {
    return thread.pool == null ? null : PoolTasks.begin(thread, thread.pool, task);
  }

  @After(of = "runs")
  public static void ran(
      ThreadRecord thread,
      @Receiver Object task,
      @Entered Object token,
      @Thrown @Nullable Throwable thrown) {
    PoolTasks.end(thread, token, task, thrown);
  }

  @ForceInline
  public static @Nullable Object pollsQuickly() {
    ThreadRecord thread = Hooks.peek();
    if (thread == null || !(thread.notes instanceof Notes notes) || !notes.inHookedLoop) {
      return null;
    }
    thread.polling = true;
    return thread;
  }

  /**
   * A worker that was in its loop before the agent came runs old code, but calls the new getTask.
   */
  @Before(method = "getTask", unless = "pollsQuickly")
  public static Object awaitsTask(ThreadRecord thread, @This Object executor) {
    Notes notes = Notes.of(thread);
    if (!notes.inHookedLoop) {
      PoolRecord joined = joinIfNew(thread, executor);
      if (joined != null && !joined.hidden && thread.model.counts) {
        // It comes back from a task that it took in code without hooks.
        TaskRuns.endUnwatched(thread, joined, executor, Outcome.COMPLETED);
      }
      endUnwrappedRun(thread, notes, false);
    }
    Waits.beginPoll(thread);
    return notes;
  }

  /** A worker that is still only polling has not had to wait. */
  @ForceInline
  public static boolean polledQuickly(@Entered Object token) {
    if (token instanceof ThreadRecord thread && thread.polling) {
      thread.polling = false;
      return true;
    }
    return false;
  }

  @After(of = "awaitsTask", unless = "polledQuickly")
  public static void gotTask(ThreadRecord thread, @Result @Nullable Object task) {
    Notes notes = Notes.of(thread);
    Waits.endPoll(thread);
    if (!notes.inHookedLoop && task != null && thread.model.counts && !thread.hidden) {
      notes.unwrappedTask = task;
      notes.unwrappedToken = begin(thread, task);
    }
  }

  @Before(method = "processWorkerExit")
  public static void leavesLoop(ThreadRecord thread, @Arg(1) boolean threw) {
    endUnwrappedRun(thread, Notes.of(thread), threw);
  }

  private static @Nullable PoolRecord joinIfNew(ThreadRecord thread, Object executor) {
    PoolRecord pool = thread.pool == null ? thread.model.pools.recordOf(executor, null) : null;
    if (pool != null) {
      thread.join(pool);
    }
    return pool;
  }

  private static void endUnwrappedRun(ThreadRecord thread, Notes notes, boolean threw) {
    Object task = notes.unwrappedTask;
    Object token = notes.unwrappedToken;
    notes.unwrappedTask = null;
    notes.unwrappedToken = null;
    if (task != null && token != null) {
      TaskRuns.end(thread, token, threw ? Outcome.FAILED : JdkTasks.outcomeOfRun(thread, task));
    }
  }
}
