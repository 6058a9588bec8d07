package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import jompt.ompt.waits.PoolView.Capacity;
import org.jspecify.annotations.Nullable;

/** A {@code ThreadPoolExecutor}, read without its main lock. */
final class ExecutorState extends PoolState {
  private static final JdkField CONTROL = field("ctl");
  private static final JdkField QUEUE = field("workQueue");
  private static final JdkField WORKERS = field("workers");
  private static final JdkField CORE_SIZE = field("corePoolSize");
  private static final JdkField MAX_SIZE = field("maximumPoolSize");
  private static final JdkField DONE_BY_FORMER_WORKERS = field("completedTaskCount");
  private static final JdkField POOL = JdkField.concurrent("ThreadPoolExecutor$Worker", "this$0");
  private static final JdkField THREAD = JdkField.concurrent("ThreadPoolExecutor$Worker", "thread");
  private static final JdkField DONE =
      JdkField.concurrent("ThreadPoolExecutor$Worker", "completedTasks");
  private static final int WORKER_COUNT_MASK = (1 << 29) - 1;

  private final ThreadPoolExecutor pool;
  private final BlockingQueue<?> queue;
  private final int control;

  ExecutorState(ThreadPoolExecutor pool) {
    this.pool = pool;
    this.queue = (BlockingQueue<?>) Objects.requireNonNull(QUEUE.get(pool));
    addProgress(DONE_BY_FORMER_WORKERS.number(pool));
    for (Object worker : workerRecords()) {
      if (THREAD.find(worker) instanceof Thread thread) {
        addWorker(thread, LockQueue.stateOf(worker) != 0); // A worker locks itself for each task.
        addProgress(DONE.number(worker));
      }
    }
    this.control = ((AtomicInteger) Objects.requireNonNull(CONTROL.get(pool))).get();
  }

  private static JdkField field(String name) {
    return JdkField.concurrent("ThreadPoolExecutor", name);
  }

  /** Returns the pool of a {@code ThreadPoolExecutor.Worker}, or null for any other object. */
  static @Nullable Object poolOfWorker(@Nullable Object object) {
    return POOL.find(object);
  }

  private List<Object> workerRecords() {
    List<Object> records = new ArrayList<>();
    try {
      ((Collection<?>) Objects.requireNonNull(WORKERS.get(pool))).forEach(records::add);
    } catch (ConcurrentModificationException workerCameOrWent) {
      return records; // The count will not match, so the pool does not pass for full.
    }
    return records;
  }

  @Override
  Object pool() {
    return pool;
  }

  @Override
  long queued() {
    return TaskQueues.dueTasksIn(queue);
  }

  @Override
  boolean isShutDown() {
    return control >= 0;
  }

  @Override
  boolean hasDelayedTasks() {
    return TaskQueues.holdsDelayedTasks(queue);
  }

  @Override
  boolean keepsIdleWorkers() {
    return CORE_SIZE.number(pool) > 0 && !pool.allowsCoreThreadTimeOut();
  }

  @Override
  @Nullable List<Object> tasks() {
    return TaskQueues.tasksIn(queue);
  }

  @Override
  Capacity capacity(Census census) {
    int size = workers().size();
    if (size == 0 || size != (control & WORKER_COUNT_MASK)) {
      return Capacity.SPARE;
    }
    boolean cannotGrow =
        isShutDown()
            || size >= MAX_SIZE.number(pool)
            || (size >= CORE_SIZE.number(pool) && TaskQueues.neverRefuses(queue));
    return cannotGrow ? Capacity.FULL : Capacity.FULL_FOR_NOW;
  }
}
