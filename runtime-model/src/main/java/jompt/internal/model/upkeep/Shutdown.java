package jompt.internal.model.upkeep;

import java.util.concurrent.locks.LockSupport;
import jompt.internal.model.inquiry.Accountant;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.tasks.PendingTasks;
import jompt.internal.model.threads.Model;
import jompt.internal.model.threads.Orphans;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.Callback;

/** Ends a run: stops the hooks, reports the end of whatever is open, and finishes the tools. */
public final class Shutdown {
  /**
   * A worker completes a task's future just before it counts the task, and the JVM may exit then.
   */
  private static final long WORKERS_GRACE_NANOS = 30_000_000;

  private Shutdown() {}

  public static void run(Model model, Accountant accountant) {
    Thread current = Thread.currentThread();
    ThreadRecord self = model.threads.adopt(current);
    if (self != null) {
      self.busy = true;
    }
    awaitWorkers(model);
    model.threads.stopHooks();
    accountant.stopClock();
    if (self != null) {
      endTasksAndPools(model, self);
      for (ThreadRecord thread : model.threads.all()) {
        if (thread != self) {
          endThread(model, thread);
        }
      }
      model.threads.endSleepers();
      endThread(model, self);
    }
    model.platform.decodeCopies();
    model.tools.finishAll();
  }

  private static void awaitWorkers(Model model) {
    long deadline = model.clock.now() + WORKERS_GRACE_NANOS;
    for (ThreadRecord thread : model.threads.all()) {
      while (thread.pool != null
          && !thread.hidden
          && thread.thread != Thread.currentThread()
          && thread.top().state.isWork()
          && !model.platform.hasTerminated(thread.thread)
          && model.clock.now() < deadline) {
        LockSupport.parkNanos(WORKERS_GRACE_NANOS / 100);
      }
    }
  }

  private static void endTasksAndPools(Model model, ThreadRecord self) {
    for (ThreadRecord thread : model.threads.all()) {
      PendingTasks.abandonThoseOf(thread, self);
    }
    for (Orphans.Tasks orphans : model.orphans.takeAll()) {
      orphans.abandon(self);
    }
    for (PoolRecord pool : model.pools.all()) {
      endPool(self, pool);
    }
  }

  /** Ends a pool on a thread that stands in. */
  static void endPool(ThreadRecord standIn, PoolRecord pool) {
    if (pool.isAwaitingEnd() && standIn.callbacks.wants(Callback.POOL_END)) {
      standIn.begin();
    }
    pool.end(standIn);
  }

  private static void endThread(Model model, ThreadRecord thread) {
    try {
      model.threads.end(thread);
    } catch (RuntimeException fault) {
      model
          .tools
          .warnings()
          .add("the end of thread " + thread.id + " could not be reported", fault);
    }
  }
}
