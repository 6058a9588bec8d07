package jompt.internal.model.pools;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the state of one kind of pool, for the gauges and the doctor alike. It reads fields: it
 * calls no method that the application could override, and takes no lock.
 */
public interface PoolReader {
  /** Stands for a number that is not known, and for a limit that the pool does not have. */
  int UNKNOWN = -1;

  /** Of a pool that has no queue, or of which nothing can be read. */
  PoolReader NONE =
      new PoolReader() {
        @Override
        public long queued(Object pool) {
          return 0;
        }
      };

  /** One of a pool's threads, and whether it is inside a task. */
  record Worker(Thread thread, boolean isBusy) {}

  /** Returns the name that the pool has been given, which goes before its workers'. */
  default @Nullable String name(Object pool) {
    return null;
  }

  /** Returns how many threads it may have. */
  default long maxSize(Object pool) {
    return UNKNOWN;
  }

  /** Returns how many threads it is meant to keep running, or 0 if it has no such number. */
  default int parallelism(Object pool) {
    return (int) Math.max(0, maxSize(pool));
  }

  /** Returns how many threads it has, where it may have some that have run no hook. */
  default long size(Object pool) {
    return UNKNOWN;
  }

  /** Returns how many threads it starts before it queues a task. */
  default long coreSize(Object pool) {
    return UNKNOWN;
  }

  /** Returns how many threads it can ever have, those that stand in for blocked ones included. */
  default long hardLimit(Object pool) {
    return maxSize(pool);
  }

  /** Returns what its users call the setting of that limit. */
  default String limitSetting() {
    return "maximumPoolSize";
  }

  /** Returns whether its idle workers stay for ever. */
  default boolean keepsIdleWorkers(Object pool) {
    return false;
  }

  /** Returns whether its queue takes every task, so that it never outgrows its core size. */
  default boolean neverOutgrowsCore(Object pool) {
    return false;
  }

  /** Returns how many tasks could start now. Where that is not known, the counters tell. */
  default long queued(Object pool) {
    return UNKNOWN;
  }

  /** Returns how many tasks wait for their time to come. */
  default long delayed(Object pool) {
    return 0;
  }

  /** Returns whether any of those has been cancelled, and only waits to be dropped. */
  default boolean keepsCancelled(Object pool) {
    return false;
  }

  /** Returns how many tasks its queue takes. */
  default long queueCapacity(Object pool) {
    return UNKNOWN;
  }

  /** Returns its threads, or null if they cannot be read now. Hooks do not call it. */
  default @Nullable List<Worker> workers(Object pool) {
    return null;
  }

  /** Returns a count that rises as it gets through tasks. */
  default long progress(Object pool) {
    return UNKNOWN;
  }

  default boolean isShutDown(Object pool) {
    return false;
  }

  default boolean isTerminated(Object pool) {
    return false;
  }

  /**
   * Returns whether the application can reach its queue, and so add and remove tasks unseen. Only
   * the {@link #workers} of such a pool may run its tasks.
   */
  default boolean exposesQueue() {
    return false;
  }

  /**
   * Shows a visitor each queued task, delayed ones too, for as long as it returns true.
   *
   * @return whether all were shown
   */
  default boolean forEachQueued(Object pool, Predicate<Object> visitor) {
    return false;
  }
}
