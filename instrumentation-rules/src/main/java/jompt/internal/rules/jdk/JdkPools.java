package jompt.internal.rules.jdk;

import static jompt.internal.rules.jdk.Fields.MEMORY;

import java.util.Collection;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The fields of {@code ForkJoinPool} and {@code ThreadPoolExecutor}. */
public final class JdkPools {
  /** A maximum above this means that a pool makes as many threads as it needs. */
  private static final int UNBOUNDED_SIZE = 1 << 15;

  private static final int PARALLELISM_MASK = 0xffff;

  private static final Class<?> WORK_QUEUE =
      Fields.requiredClass(Fields.CONCURRENT + "ForkJoinPool$WorkQueue");
  private static final long WORKERS_POOL = Fields.offset(ForkJoinWorkerThread.class, "pool");
  private static final long PARALLELISM =
      Fields.offset(ForkJoinPool.class, Fields.JDK < 19 ? "mode" : "parallelism");
  private static final long WORKER_FACTORY = Fields.offset(ForkJoinPool.class, "factory");
  private static final long QUEUES = Fields.offset(ForkJoinPool.class, "queues");
  private static final long TOP = Fields.offset(WORK_QUEUE, "top");
  private static final long BASE = Fields.offset(WORK_QUEUE, "base");
  private static final long THREAD_FACTORY =
      Fields.offset(ThreadPoolExecutor.class, "threadFactory");
  private static final long QUEUE = Fields.offset(ThreadPoolExecutor.class, "workQueue");
  private static final long CORE_SIZE = Fields.offset(ThreadPoolExecutor.class, "corePoolSize");
  private static final long MAXIMUM_SIZE =
      Fields.offset(ThreadPoolExecutor.class, "maximumPoolSize");

  private JdkPools() {}

  static @Nullable Object poolOf(Thread thread) {
    return thread instanceof ForkJoinWorkerThread
        ? MEMORY.getReference(thread, WORKERS_POOL)
        : null;
  }

  /** The virtual threads' scheduler and timers are known by their thread factories. */
  static boolean isJvmPool(Object executor) {
    long field =
        executor instanceof ForkJoinPool
            ? WORKER_FACTORY
            : executor instanceof ThreadPoolExecutor ? THREAD_FACTORY : -1;
    Object factory = field < 0 ? null : MEMORY.getReference(executor, field);
    return factory != null && factory.getClass().getName().startsWith("java.lang.VirtualThread");
  }

  static int parallelism(Object executor) {
    if (executor instanceof ForkJoinPool) {
      return MEMORY.getInt(executor, PARALLELISM) & PARALLELISM_MASK;
    }
    if (!(executor instanceof ThreadPoolExecutor)) {
      return 0;
    }
    if (executor instanceof ScheduledThreadPoolExecutor) {
      return Math.max(1, MEMORY.getInt(executor, CORE_SIZE));
    }
    int maximum = MEMORY.getInt(executor, MAXIMUM_SIZE);
    return maximum > UNBOUNDED_SIZE ? 0 : maximum;
  }

  static long queuedTasks(Object executor) {
    if (executor instanceof ThreadPoolExecutor) {
      try {
        return MEMORY.getReference(executor, QUEUE) instanceof Collection<?> queue
            ? queue.size()
            : 0;
      } catch (RuntimeException applicationsOwnQueue) {
        return 0;
      }
    }
    long queued = 0;
    for (Object queue : workQueues(executor)) {
      if (queue != null) {
        queued +=
            Math.max(0, MEMORY.getIntVolatile(queue, TOP) - MEMORY.getIntVolatile(queue, BASE));
      }
    }
    return queued;
  }

  private static Object[] workQueues(Object executor) {
    return executor instanceof ForkJoinPool
            && MEMORY.getReferenceVolatile(executor, QUEUES) instanceof Object[] queues
        ? queues
        : new Object[0];
  }
}
