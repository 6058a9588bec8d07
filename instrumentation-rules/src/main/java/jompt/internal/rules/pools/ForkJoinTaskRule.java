package jompt.internal.rules.pools;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Batch;
import jompt.internal.model.tasks.TaskRuns;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.tasks.JdkTasks;
import jompt.internal.rules.tasks.TaskStore;
import org.jspecify.annotations.Nullable;

/** A {@code ForkJoinTask} that is forked and run. */
@Rule(name = "fork_join", target = "java.util.concurrent.ForkJoinTask")
public final class ForkJoinTaskRule {

  private ForkJoinTaskRule() {}

  @ForceInline
  public static boolean forksQuickly(@This ForkJoinTask<?> task) {
    return TaskStore.tryFork(task);
  }

  @Before(method = "fork", unless = "forksQuickly", needs = Needs.COUNTS)
  public static void forks(ThreadRecord thread, @This Object task) {
    PoolRecord pool = poolOfForks(thread);
    if (pool != null) {
      PoolTasks.submit(thread, pool, task);
    }
  }

  static @Nullable PoolRecord poolOfForks(ThreadRecord thread) {
    return thread.thread instanceof ForkJoinWorkerThread
        ? thread.pool
        : thread.model.pools.watched(thread, ForkJoinPool.commonPool());
  }

  @Before(method = "fork", needs = Needs.TASKS)
  public static void toolForks(@This Object task) {
    ThreadRecord known = Hooks.peek();
    if (known != null && !known.isMuted()) {
      return;
    }
    Object own = JdkPools.poolOf(Thread.currentThread());
    PoolTasks.markIfByTool(own != null ? own : ForkJoinPool.commonPool(), task);
  }

  @ForceInline
  public static @Nullable Object runsQuickly(@This ForkJoinTask<?> task) {
    return TaskStore.tryBegin(task);
  }

  @Before(method = "doExec", unless = "runsQuickly", needs = Needs.COUNTS)
  public static @Nullable Object runs(ThreadRecord thread, @This ForkJoinTask<?> task) {
    Object submission = TaskStore.take(thread.model, task);
    boolean tracked = thread.model.tracksTasks;
    Scope root = JdkTasks.isDone(task) ? null : Teams.beginRoot(thread, task, submission != null);
    // What a worker runs from its own loop was queued, though perhaps before the agent came.
    boolean queued =
        submission != null
            || (tracked && thread.thread instanceof ForkJoinWorkerThread && Teams.isAtRest(thread));
    PoolRecord pool = queued ? PoolTasks.poolOf(thread, submission) : null;
    Object token = null;
    if (pool != null) {
      token = PoolTasks.begin(thread, pool, task, submission);
    } else if (tracked && root == null && !JdkTasks.isDone(task)) {
      token = TaskRuns.beginUndeferred(thread, JdkTasks.functionOf(task), true);
      TaskStore.keep(thread.model, task, thread.top.task);
    }
    return root != null ? root : token;
  }

  @ForceInline
  public static boolean ranQuickly(@This ForkJoinTask<?> task, @Entered Object token) {
    return token instanceof Batch batch
        && batch.isOf(task)
        && !JdkTasks.hasEndedBadly(task)
        && batch.tryComplete();
  }

  @After(of = "runs", unless = "ranQuickly")
  public static void ran(ThreadRecord thread, @This ForkJoinTask<?> task, @Entered Object token) {
    TaskRuns.end(thread, token, JdkTasks.outcomeOfRun(thread, task));
  }
}
