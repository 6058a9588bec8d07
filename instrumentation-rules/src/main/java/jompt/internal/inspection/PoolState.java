package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Predicate;
import java.util.function.Supplier;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.rules.pools.JdkPools;
import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.PoolLoad;
import jompt.ompt.waits.PoolView.Capacity;
import jompt.ompt.waits.PoolView.Limit;
import org.jspecify.annotations.Nullable;

/** One reading of a pool, through its reader. */
final class PoolState {
  final Object pool;
  final List<Thread> workers = new ArrayList<>();
  private final PoolReader reader;
  private final Supplier<Optional<Identity>> knownIdentity;
  private final Set<Thread> idle = Collections.newSetFromMap(new IdentityHashMap<>());
  private final boolean hasEveryWorker;
  private long queued;

  PoolState(Object pool, PoolReader reader, Supplier<Optional<Identity>> knownIdentity) {
    this.pool = pool;
    this.reader = reader;
    this.knownIdentity = knownIdentity;
    List<PoolReader.Worker> read = reader.workers(pool);
    hasEveryWorker = read != null;
    if (read != null) {
      read.forEach(worker -> addWorker(worker.thread(), worker.isBusy()));
    }
    queued = reader.queued(pool);
  }

  void addWorker(Thread worker, boolean isBusy) {
    workers.add(worker);
    if (!isBusy) {
      idle.add(worker);
    }
  }

  void markIdle(Thread worker) {
    idle.add(worker);
  }

  boolean isIdle(Thread worker) {
    return idle.contains(worker);
  }

  long id() {
    return System.identityHashCode(pool);
  }

  int busy() {
    return workers.size() - idle.size();
  }

  /** Returns how many tasks could start now, or a negative number if that is not known. */
  long queued() {
    return queued;
  }

  void setQueued(long counted) {
    queued = counted;
  }

  long progress() {
    long read = reader.progress(pool);
    return read >= 0 ? read : workers.stream().mapToLong(Facts::tasksRun).sum();
  }

  boolean isOfTheJdk() {
    return reader == JdkPools.THREAD_POOL || reader == JdkPools.FORK_JOIN;
  }

  boolean isOfCarriers() {
    return pool instanceof ForkJoinPool && JdkPools.isJvmPool(pool);
  }

  boolean isShutDown() {
    return reader.isShutDown(pool);
  }

  boolean hasDelayedTasks() {
    return reader.delayed(pool) != 0;
  }

  boolean keepsIdleWorkers() {
    return reader.keepsIdleWorkers(pool);
  }

  boolean forEachQueued(Predicate<Object> visitor) {
    return reader.forEachQueued(pool, visitor);
  }

  List<Object> firstQueued(int count) {
    List<Object> tasks = new ArrayList<>();
    forEachQueued(task -> tasks.add(task) && tasks.size() < count);
    return tasks;
  }

  @SuppressWarnings("ReferenceEquality")
  Identity identity() {
    if (pool instanceof ForkJoinPool && pool == ForkJoinPool.commonPool()) {
      return Identity.named("common");
    }
    if (isOfCarriers()) {
      return Identity.named("virtual thread scheduler");
    }
    // A mere class says less than the threads' names do.
    return knownIdentity
        .get()
        .filter(known -> known.site() != null || !isOfTheJdk())
        .orElseGet(
            () -> {
              String given = reader.name(pool);
              return Identity.named(
                  given != null
                      ? given
                      : workers.isEmpty()
                          ? pool.getClass().getName()
                          : JvmThreads.nameOf(workers.get(0)).replaceFirst("[-_ #]*\\d+$", ""));
            });
  }

  PoolLoad load(boolean keepsJvmAlive) {
    return new PoolLoad(
        id(),
        identity(),
        workers.size(),
        busy(),
        Math.max(0, queued),
        progress(),
        isShutDown(),
        keepsJvmAlive);
  }

  /**
   * Returns the workers that a queued task has to wait for. Some pools have idle ones that it
   * cannot use.
   */
  List<Thread> contenders() {
    long limit = reader.maxSize(pool);
    return !isOfTheJdk() && limit > 0 && busy() >= limit
        ? workers.stream().filter(worker -> !isIdle(worker)).toList()
        : workers;
  }

  Capacity capacity() {
    int size = contenders().size();
    if (size == 0
        || busy() < size
        || (isOfTheJdk() ? !hasEveryWorker : workers.size() < reader.size(pool))) {
      return Capacity.SPARE;
    }
    // Any thread may help a fork/join pool, and a library's may have ways of its own.
    return reader == JdkPools.THREAD_POOL && (isShutDown() || limit() != null)
        ? Capacity.FULL
        : Capacity.FULL_FOR_NOW;
  }

  /** Returns the setting that keeps it from adding a thread. */
  @Nullable Limit limit() {
    long size = workers.size();
    long limit = reader.hardLimit(pool);
    long core = reader.coreSize(pool);
    boolean isAtLimit = limit > 0 && busy() >= limit;
    if (!isOfTheJdk()) {
      return isAtLimit
          ? new Limit(
              Limit.Kind.LIBRARY_MAXIMUM,
              reader.limitSetting().isEmpty() ? "limit" : reader.limitSetting(),
              limit)
          : null;
    } else if (pool instanceof ForkJoinPool) {
      return isAtLimit ? new Limit(Limit.Kind.COMPENSATION, "maximumPoolSize", limit) : null;
    } else if (isAtLimit) {
      // A pool with no core threads starts one all the same.
      return core >= limit || limit == 1
          ? new Limit(Limit.Kind.FIXED_SIZE, "size", limit)
          : new Limit(Limit.Kind.MAXIMUM, reader.limitSetting(), limit);
    }
    return size >= Math.max(1, core) && busy() == size && reader.neverOutgrowsCore(pool)
        ? new Limit(Limit.Kind.UNREACHABLE_MAXIMUM, "corePoolSize", core)
        : null;
  }

  long parallelism() {
    return reader.parallelism(pool);
  }
}
