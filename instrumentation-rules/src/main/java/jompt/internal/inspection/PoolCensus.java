package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ThreadPoolExecutor;
import jompt.ompt.waits.PoolLoad;
import org.jspecify.annotations.Nullable;

/** The pools at one moment: those that the model knows, and those that their workers lead to. */
final class PoolCensus {
  private static final int WRAPPERS_AROUND_A_WORKER = 3;

  private final IdentityHashMap<Object, String> knownNames;
  private final IdentityHashMap<Object, PoolState> states = new IdentityHashMap<>();

  PoolCensus(IdentityHashMap<Object, String> knownNames, List<Thread> platformThreads) {
    this.knownNames = knownNames;
    knownNames.keySet().forEach(this::add);
    for (Thread thread : platformThreads) {
      if (thread instanceof ForkJoinWorkerThread worker) {
        add(worker.getPool());
      } else if (!ModelFacts.belongsToAgent(thread)
          && !thread.getName().startsWith("VirtualThread-")) {
        add(ExecutorState.poolOfWorker(JvmThreads.bodyOf(thread)));
      }
    }
  }

  /** Finds the pools whose thread factories wrap their workers or make them virtual. */
  void addWrapped(Census census, ObjectSearch search) {
    IdentityHashMap<Thread, PoolState> known = byWorker();
    for (ThreadReading sample : census.samples()) {
      Object body = JvmThreads.bodyOf(sample.thread);
      if (!known.containsKey(sample.thread) && sample.hasFrame(PoolCensus::runsWorker)) {
        List<Object> roots = List.of(body == null ? sample.thread : body);
        search
            .find(roots, WRAPPERS_AROUND_A_WORKER, each -> ExecutorState.poolOfWorker(each) != null)
            .forEach(worker -> add(ExecutorState.poolOfWorker(worker)));
      }
    }
  }

  private static boolean runsWorker(StackTraceElement frame) {
    return frame.getClassName().equals("java.util.concurrent.ThreadPoolExecutor$Worker");
  }

  private void add(@Nullable Object pool) {
    if (pool instanceof ThreadPoolExecutor executor && !states.containsKey(pool)) {
      states.put(pool, new ExecutorState(executor));
    } else if (pool instanceof ForkJoinPool forkJoin && !states.containsKey(pool)) {
      states.put(pool, new ForkJoinState(forkJoin));
    }
  }

  Collection<PoolState> all() {
    return states.values();
  }

  IdentityHashMap<Thread, PoolState> byWorker() {
    IdentityHashMap<Thread, PoolState> pools = new IdentityHashMap<>();
    all().forEach(state -> state.workers().forEach(worker -> pools.put(worker, state)));
    return pools;
  }

  static long idOf(PoolState state) {
    return System.identityHashCode(state.pool());
  }

  PoolLoad loadOf(PoolState state, boolean keepsJvmAlive) {
    return new PoolLoad(
        idOf(state),
        nameOf(state),
        state.workers().size(),
        state.busy(),
        state.queued(),
        state.progress(),
        state.isShutDown(),
        keepsJvmAlive);
  }

  /** Returns the idle pools that are all that is left of an application whose main has returned. */
  List<PoolState> keepingJvmAlive(List<Thread> platformThreads) {
    IdentityHashMap<Thread, PoolState> byWorker = byWorker();
    List<PoolState> culprits = new ArrayList<>();
    boolean hasMainReturned = false;
    for (Thread thread : platformThreads) {
      PoolState pool = byWorker.get(thread);
      if (thread.getName().equals("DestroyJavaVM")) {
        hasMainReturned = true;
      } else if (!thread.isDaemon()) {
        if (pool == null || pool.busy() > 0 || pool.queued() > 0 || pool.hasDelayedTasks()) {
          return List.of();
        }
        if (pool.keepsIdleWorkers() && !pool.isShutDown()) {
          culprits.add(pool);
        }
      }
    }
    return hasMainReturned ? culprits : List.of();
  }

  private String nameOf(PoolState state) {
    if (isCommon(state.pool())) {
      return "common";
    }
    String known = knownNames.get(state.pool());
    // A mere class says less than the threads' names do.
    if (known != null && ModelFacts.isSite(known)) {
      return known;
    }
    if (isVirtualScheduler(state.pool())) {
      return "virtual thread scheduler";
    }
    return state.workers().isEmpty()
        ? state.pool().getClass().getName()
        : JvmThreads.nameOf(state.workers().get(0)).replaceFirst("\\d+$", "*");
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isCommon(Object pool) {
    return pool instanceof ForkJoinPool && pool == ForkJoinPool.commonPool();
  }

  static boolean isVirtualScheduler(@Nullable Object pool) {
    return pool instanceof ForkJoinPool forkJoin
        && forkJoin.getFactory().getClass().getName().startsWith("java.lang.VirtualThread");
  }
}
