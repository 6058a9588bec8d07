package jompt.internal.rules.pools;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.rules.fields.PrivateField;
import org.jspecify.annotations.Nullable;

/** Tells the JDK's pools apart. */
public final class JdkPools {
  public static final ThreadPoolReader THREAD_POOL = new ThreadPoolReader();
  public static final ForkJoinReader FORK_JOIN = new ForkJoinReader();

  private static final PrivateField WORKERS_POOL =
      PrivateField.concurrent("ForkJoinWorkerThread", "pool");
  private static final PrivateField WORKER_FACTORY =
      PrivateField.concurrent("ForkJoinPool", "factory");
  private static final PrivateField THREAD_FACTORY =
      PrivateField.concurrent("ThreadPoolExecutor", "threadFactory");
  private static final PrivateField TIMERS_POOL = PrivateField.concurrent("DelayScheduler", "pool");
  private static final Map<String, String> MISFITS = new HashMap<>();

  static {
    noteMisfits("thread_pool", ThreadPoolReader.FIELDS);
    noteMisfits("thread_pool", List.of(THREAD_FACTORY));
    noteMisfits("fork_join", ForkJoinReader.FIELDS);
    noteMisfits("fork_join", List.of(WORKERS_POOL, WORKER_FACTORY));
  }

  private JdkPools() {}

  private static void noteMisfits(String rule, List<PrivateField> fields) {
    for (PrivateField field : fields) {
      if (!field.exists()) {
        MISFITS.put(rule, "this JDK lacks " + field.name());
      }
    }
  }

  /** Returns, for each rule whose pools cannot be read in this JDK, why. */
  public static Map<String, String> misfits() {
    return Map.copyOf(MISFITS);
  }

  /** Returns how to read a pool, or {@link PoolReader#NONE}. */
  public static PoolReader readerOf(Object pool) {
    if (pool instanceof ThreadPoolExecutor && !MISFITS.containsKey("thread_pool")) {
      return THREAD_POOL;
    }
    return pool instanceof ForkJoinPool && !MISFITS.containsKey("fork_join")
        ? FORK_JOIN
        : PoolReader.NONE;
  }

  /** Returns a fork/join worker's pool. */
  public static @Nullable Object poolOf(Thread thread) {
    return WORKERS_POOL.find(thread);
  }

  /** Returns the fork/join pool whose delayed tasks a thread keeps. */
  public static @Nullable Object poolOfTimer(Thread thread) {
    return TIMERS_POOL.find(thread);
  }

  /** The virtual threads' scheduler and timers are known by their thread factories. */
  public static boolean isJvmPool(@Nullable Object executor) {
    return isMadeBy(executor, "java.lang.VirtualThread");
  }

  /** Returns whether a pool's thread factory is part of one of the JDK's classes. */
  public static boolean isMadeBy(@Nullable Object executor, String className) {
    Object factory =
        (executor instanceof ForkJoinPool ? WORKER_FACTORY : THREAD_FACTORY).find(executor);
    return factory != null && factory.getClass().getName().startsWith(className);
  }
}
