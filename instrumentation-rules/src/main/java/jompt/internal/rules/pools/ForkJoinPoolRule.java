package jompt.internal.rules.pools;

import java.util.Collection;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.OverheadScope;
import jompt.internal.model.threads.Running;
import jompt.internal.model.threads.RuntimeScope;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Entered;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.annotations.Thrown;
import jompt.internal.rules.tasks.TaskStore;
import jompt.ompt.Invoker;
import jompt.ompt.Region;
import org.jspecify.annotations.Nullable;

/** A {@code ForkJoinPool}: its life, its workers' idleness, and what is handed to it. */
@Rule(name = "fork_join", target = "java.util.concurrent.ForkJoinPool")
public final class ForkJoinPoolRule {
  private ForkJoinPoolRule() {}

  @After(method = "<init>/10")
  public static void created(ThreadRecord thread, @This Object pool) {
    thread.model.pools.watched(thread, pool);
  }

  @After(method = "<init>/10")
  public static void createdByTool(@This Object pool) {
    PoolLives.hideIfMuted(pool);
  }

  /** It takes no record, because the common pool may be made inside another hook. */
  @After(method = "<init>", until = 21, needs = Needs.COUNTS)
  public static void hideOwnLock(@Field("registrationLock") Object lock) {
    Model model = Running.model();
    if (model != null) {
      model.objects.markInternal(model.platform.identityOf(lock));
    }
  }

  @Before(method = "createWorker")
  public static @Nullable Scope paysForWorker(ThreadRecord thread) {
    return OverheadScope.open(thread);
  }

  @Before(method = "deactivate", since = 25)
  public static @Nullable Scope spinsForWork(ThreadRecord thread) {
    return Waits.idle(thread, false);
  }

  /**
   * Nothing may run as {@code awaitWork} begins. On JDK 17 and 21 the worker has then seen no task,
   * but still counts as active, so a task that is forked just then wakes nobody. If its owner then
   * blocks, the pool stalls. A hook there makes that fault of the JDK several times as likely.
   */
  @Before(
      method = "awaitWork",
      call = {"park", "parkUntil"})
  public static @Nullable Scope awaitsWork(ThreadRecord thread) {
    return Waits.idle(thread, true);
  }

  @ForceInline
  public static @Nullable Object submitsQuickly(
      @This Object executor, @Arg @Nullable ForkJoinTask<?> task) {
    boolean byOwnWorker = JdkPools.poolOf(Thread.currentThread()) == executor;
    return byOwnWorker && task != null && TaskStore.tryFork(task) ? task : null;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task is only a token.
  @Before(method = "externalSubmit", unless = "submitsQuickly", needs = Needs.COUNTS)
  @Before(method = "poolSubmit", unless = "submitsQuickly", since = 19, needs = Needs.COUNTS)
  public static @Nullable Object submits(
      ThreadRecord thread, @This Object executor, @Arg @Nullable ForkJoinTask<?> task) {
    PoolRecord pool = task == null ? null : thread.model.pools.watched(thread, executor);
    if (pool == null || task == null) {
      return null;
    }
    PoolTasks.submit(thread, pool, task);
    return task;
  }

  @ForceInline
  public static boolean wasAccepted(@Thrown @Nullable Throwable refusal) {
    return refusal == null;
  }

  @After(of = "submits", unless = "wasAccepted")
  public static void submitted(
      ThreadRecord thread,
      @This Object executor,
      @Entered Object task,
      @Thrown @Nullable Throwable refusal) {
    if (refusal != null) {
      PoolTasks.discard(thread, executor, task, Outcome.REJECTED);
    }
  }

  @Before(method = "externalSubmit", needs = Needs.TASKS)
  @Before(method = "poolSubmit", since = 19, needs = Needs.TASKS)
  public static void toolSubmits(@This Object executor, @Arg @Nullable ForkJoinTask<?> task) {
    if (task != null) {
      PoolTasks.markIfByTool(executor, task);
    }
  }

  @Before(method = "invoke", needs = Needs.COUNTS)
  public static @Nullable Scope invokes(
      ThreadRecord thread, @This Object executor, @Arg(0) @Nullable Object root) {
    PoolRecord pool = thread.model.pools.watched(thread, executor);
    return pool == null || root == null
        ? null
        : Teams.openForkJoin(thread, Region.Kind.FORK_JOIN, Invoker.RUNTIME, pool, root);
  }

  @Before(
      method = {"invokeAll", "invokeAny"},
      needs = Needs.COUNTS)
  @Before(method = "invokeAllUninterruptibly", since = 22, needs = Needs.COUNTS)
  public static @Nullable Scope invokesAll(
      ThreadRecord thread, @This Object executor, @Arg(0) @Nullable Collection<?> tasks) {
    return PoolLives.sections(thread, executor, true, tasks);
  }

  @Before(method = {"awaitQuiescence", "awaitTermination"})
  @Before(method = "close", since = 19)
  public static @Nullable Scope drains(ThreadRecord thread, @This Object executor) {
    return Waits.taskgroup(thread, executor);
  }

  @Before(method = "shutdownNow", needs = Needs.COUNTS)
  public static @Nullable Scope stops(ThreadRecord thread, @This Object executor) {
    PoolLives.stopping(thread, executor);
    return RuntimeScope.open(thread);
  }

  @After(method = "tryTerminate")
  public static void mayHaveTerminated(ThreadRecord thread, @This ForkJoinPool executor) {
    PoolLives.endIfTerminated(thread, executor);
  }
}
