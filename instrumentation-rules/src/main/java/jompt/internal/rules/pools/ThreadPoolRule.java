package jompt.internal.rules.pools;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.Outcome;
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
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import org.jspecify.annotations.Nullable;

/** A {@code ThreadPoolExecutor}: its life, and the calls that wait for its tasks. */
@Rule(name = "thread_pool", target = "java.util.concurrent.ThreadPoolExecutor")
public final class ThreadPoolRule {
  private ThreadPoolRule() {}

  @After(method = "<init>/7")
  public static void created(
      ThreadRecord thread, @This Object executor, @Field("mainLock") Object lock) {
    thread.model.pools.watched(thread, executor);
    thread.model.objects.markInternal(thread.model.platform.identityOf(lock));
  }

  @After(method = "<init>/7")
  public static void createdByTool(@This Object executor) {
    PoolLives.hideIfMuted(executor);
  }

  @Before(method = "shutdownNow", needs = Needs.COUNTS)
  public static @Nullable PoolRecord stops(ThreadRecord thread, @This Object executor) {
    PoolLives.stopping(thread, executor);
    PoolRecord pool = thread.model.pools.watched(thread, executor);
    if (pool != null) {
      pool.undecided.incrementAndGet();
    }
    return pool;
  }

  @After(of = "stops")
  public static void stopped(
      ThreadRecord thread, @Entered PoolRecord pool, @Result @Nullable List<?> drained) {
    for (Object task : drained == null ? List.of() : drained) {
      PoolTasks.discard(thread, pool, task, Outcome.CANCELLED);
    }
    pool.undecided.decrementAndGet();
  }

  @Before(
      method = {"remove", "purge", "shutdown", "shutdownNow", "processWorkerExit"},
      needs = Needs.MUTEXES)
  @Before(
      in = "java.util.concurrent.ExecutorCompletionService$QueueingFuture",
      method = "done",
      needs = Needs.MUTEXES)
  public static @Nullable Scope machinery(ThreadRecord thread) {
    return RuntimeScope.open(thread);
  }

  @Before(method = "awaitTermination")
  public static @Nullable Scope drains(ThreadRecord thread, @This Object executor) {
    return Waits.taskgroup(thread, executor);
  }

  @After(method = "tryTerminate")
  public static void mayHaveTerminated(ThreadRecord thread, @This ThreadPoolExecutor executor) {
    PoolLives.endIfTerminated(thread, executor);
  }

  @Before(
      in = "java.util.concurrent.AbstractExecutorService",
      method = {"invokeAll", "invokeAny"},
      needs = Needs.COUNTS)
  public static @Nullable Scope invokesAll(
      ThreadRecord thread, @This Object executor, @Arg(0) @Nullable Collection<?> tasks) {
    return PoolLives.sections(thread, executor, executor instanceof ThreadPoolExecutor, tasks);
  }
}
