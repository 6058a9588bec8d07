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
final class ExecutorState implements PoolState {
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
  private final List<Thread> workers = new ArrayList<>();
  private int busy;
  private long progress;

  ExecutorState(ThreadPoolExecutor pool) {
    this.pool = pool;
    this.queue = (BlockingQueue<?>) Objects.requireNonNull(QUEUE.get(pool));
    this.progress = DONE_BY_FORMER_WORKERS.number(pool);
    for (Object worker : workerRecords()) {
      if (THREAD.find(worker) instanceof Thread thread) {
        workers.add(thread);
        busy += LockQueue.stateOf(worker) == 0 ? 0 : 1; // A worker locks itself for each task.
        progress += DONE.number(worker);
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
  public Object pool() {
    return pool;
  }

  @Override
  public List<Thread> workers() {
    return workers;
  }

  @Override
  public int busy() {
    return busy;
  }

  @Override
  public long queued() {
    return TaskQueues.dueTasksIn(queue);
  }

  @Override
  public long progress() {
    return progress;
  }

  @Override
  public boolean isShutDown() {
    return control >= 0;
  }

  @Override
  public boolean hasDelayedTasks() {
    return TaskQueues.holdsDelayedTasks(queue);
  }

  @Override
  public boolean keepsIdleWorkers() {
    return CORE_SIZE.number(pool) > 0 && !pool.allowsCoreThreadTimeOut();
  }

  @Override
  public @Nullable List<Object> tasks() {
    return TaskQueues.tasksIn(queue);
  }

  @Override
  public Capacity capacity(Census census) {
    int size = workers.size();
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
