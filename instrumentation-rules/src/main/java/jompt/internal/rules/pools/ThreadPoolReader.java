package jompt.internal.rules.pools;

import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.model.tasks.Outcome;
import jompt.internal.rules.fields.PrivateField;
import jompt.internal.rules.tasks.JdkTasks;
import org.jspecify.annotations.Nullable;

/** A {@code ThreadPoolExecutor}, read without its main lock. */
public final class ThreadPoolReader implements PoolReader {
  private static final PrivateField CONTROL = field("ctl");
  private static final PrivateField QUEUE = field("workQueue");
  private static final PrivateField WORKERS = field("workers");
  private static final PrivateField CORE_SIZE = field("corePoolSize");
  private static final PrivateField MAX_SIZE = field("maximumPoolSize");
  private static final PrivateField CORE_TIMES_OUT = field("allowCoreThreadTimeOut");
  private static final PrivateField DONE_BY_FORMER_WORKERS = field("completedTaskCount");
  private static final PrivateField POOL =
      PrivateField.concurrent("ThreadPoolExecutor$Worker", "this$0");
  private static final PrivateField THREAD =
      PrivateField.concurrent("ThreadPoolExecutor$Worker", "thread");
  private static final PrivateField DONE =
      PrivateField.concurrent("ThreadPoolExecutor$Worker", "completedTasks");
  private static final PrivateField LOCK_STATE =
      PrivateField.concurrent("locks.AbstractQueuedSynchronizer", "state");

  static final List<PrivateField> FIELDS =
      List.of(
          CONTROL,
          QUEUE,
          WORKERS,
          CORE_SIZE,
          MAX_SIZE,
          CORE_TIMES_OUT,
          DONE_BY_FORMER_WORKERS,
          POOL,
          THREAD,
          DONE,
          LOCK_STATE);

  /** A maximum above this means that a pool makes as many threads as it needs. */
  private static final int UNBOUNDED_SIZE = 1 << 15;

  private static final int COUNT_BITS = 29;
  private static final int TERMINATED = 3;

  ThreadPoolReader() {}

  private static PrivateField field(String name) {
    return PrivateField.concurrent("ThreadPoolExecutor", name);
  }

  /** Returns the pool of a {@code ThreadPoolExecutor.Worker}, or null for any other object. */
  public static @Nullable Object poolOfWorker(@Nullable Object object) {
    return POOL.find(object);
  }

  public Object queue(Object pool) {
    return Objects.requireNonNull(QUEUE.get(pool));
  }

  @Override
  public boolean neverOutgrowsCore(Object pool) {
    return QueueReader.neverRefuses(queue(pool));
  }

  @Override
  public long coreSize(Object pool) {
    return CORE_SIZE.number(pool);
  }

  @Override
  public boolean keepsIdleWorkers(Object pool) {
    return coreSize(pool) > 0 && !CORE_TIMES_OUT.flag(pool);
  }

  @Override
  public long maxSize(Object pool) {
    long maximum =
        pool instanceof ScheduledThreadPoolExecutor
            ? Math.max(1, coreSize(pool))
            : MAX_SIZE.number(pool);
    return maximum > UNBOUNDED_SIZE ? UNKNOWN : maximum;
  }

  @Override
  public long queued(Object pool) {
    return QueueReader.due(queue(pool));
  }

  @Override
  public long delayed(Object pool) {
    return QueueReader.delayed(queue(pool));
  }

  @Override
  public boolean keepsCancelled(Object pool) {
    return pool instanceof ScheduledThreadPoolExecutor
        && !forEachQueued(
            pool,
            task ->
                !(task instanceof FutureTask<?> future)
                    || JdkTasks.outcomeOf(future) != Outcome.CANCELLED);
  }

  @Override
  public long queueCapacity(Object pool) {
    return QueueReader.capacity(queue(pool));
  }

  @Override
  public @Nullable List<Worker> workers(Object pool) {
    List<Worker> workers = new ArrayList<>();
    for (Object worker : workerRecords(pool)) {
      // A worker locks itself for each task.
      if (THREAD.find(worker) instanceof Thread thread) {
        workers.add(new Worker(thread, LOCK_STATE.number(worker) != 0));
      }
    }
    return workers.size() == (control(pool) & ((1 << COUNT_BITS) - 1)) ? workers : null;
  }

  @Override
  public long progress(Object pool) {
    long done = DONE_BY_FORMER_WORKERS.number(pool);
    for (Object worker : workerRecords(pool)) {
      done += DONE.number(worker);
    }
    return done;
  }

  private static List<Object> workerRecords(Object pool) {
    List<Object> records = new ArrayList<>();
    try {
      ((Collection<?>) Objects.requireNonNull(WORKERS.get(pool))).forEach(records::add);
    } catch (ConcurrentModificationException workerCameOrWent) {
      return records; // Their number will not match the pool's own count.
    }
    return records;
  }

  @Override
  public boolean isShutDown(Object pool) {
    return control(pool) >= 0;
  }

  @Override
  public boolean isTerminated(Object pool) {
    return control(pool) >> COUNT_BITS == TERMINATED;
  }

  @Override
  public boolean exposesQueue() {
    return true;
  }

  @Override
  public boolean forEachQueued(Object pool, Predicate<Object> visitor) {
    return QueueReader.forEach(queue(pool), visitor);
  }

  private static int control(Object pool) {
    return ((AtomicInteger) Objects.requireNonNull(CONTROL.get(pool))).get();
  }
}
