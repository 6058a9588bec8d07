package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;
import jompt.ompt.waits.PoolView.Capacity;

/** A {@code ForkJoinPool}, read from its work queues. */
final class ForkJoinState extends PoolState {
  private static final JdkField QUEUES = JdkField.concurrent("ForkJoinPool", "queues");
  private static final JdkField TIMER = JdkField.concurrent("ForkJoinPool", "delayScheduler");
  private static final JdkField OWNER = JdkField.concurrent("ForkJoinPool$WorkQueue", "owner");
  private static final JdkField SLOTS = JdkField.concurrent("ForkJoinPool$WorkQueue", "array");
  private static final JdkField BASE = JdkField.concurrent("ForkJoinPool$WorkQueue", "base");
  private static final JdkField TOP = JdkField.concurrent("ForkJoinPool$WorkQueue", "top");

  private final ForkJoinPool pool;
  private final List<Object> queues = new ArrayList<>();
  private long queued;

  @SuppressWarnings("ReferenceEquality")
  ForkJoinState(ForkJoinPool pool) {
    this.pool = pool;
    Object[] all = QUEUES.get(pool) instanceof Object[] array ? array : new Object[0];
    for (Object queue : all) {
      if (queue != null) {
        queues.add(queue);
        int base = (int) BASE.number(queue);
        queued += Math.max(0, (int) TOP.number(queue) - base);
        addProgress(Integer.toUnsignedLong(base));
        if (OWNER.get(queue) instanceof Thread worker) {
          addWorker(worker, LockSupport.getBlocker(worker) != pool);
        }
      }
    }
  }

  @Override
  Object pool() {
    return pool;
  }

  @Override
  long queued() {
    return queued;
  }

  @Override
  boolean isShutDown() {
    return pool.isShutdown();
  }

  @Override
  boolean hasDelayedTasks() {
    return TIMER.find(pool) != null;
  }

  @Override
  boolean keepsIdleWorkers() {
    return false;
  }

  @Override
  List<Object> tasks() {
    List<Object> tasks = new ArrayList<>();
    for (Object queue : queues) {
      if (SLOTS.get(queue) instanceof Object[] slots) {
        for (Object task : slots) {
          if (task != null && tasks.size() < TaskQueues.MAX_TASKS) {
            tasks.add(task);
          }
        }
      }
    }
    return tasks;
  }

  /**
   * A worker that told the pool of its wait may be replaced, at the next submission if not at once.
   * And any thread may help the common pool.
   */
  @Override
  Capacity capacity(Census census) {
    if (workers().isEmpty() || busy() < workers().size()) {
      return Capacity.SPARE;
    }
    long unannounced =
        workers().stream()
            .map(worker -> census.sampleOf(Threads.idOf(worker)))
            .filter(sample -> sample != null && !announcedItsWait(sample))
            .count();
    return unannounced >= pool.getParallelism() && !Pools.isCommon(pool)
        ? Capacity.FULL
        : Capacity.FULL_FOR_NOW;
  }

  private static boolean announcedItsWait(Sample worker) {
    return worker.isCalling(".ForkJoinTask", "awaitDone")
        || worker.hasFrame(frame -> frame.getMethodName().equals("managedBlock"));
  }
}
