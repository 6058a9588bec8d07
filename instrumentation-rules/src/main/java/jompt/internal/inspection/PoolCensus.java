package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.rules.pools.JdkPools;
import jompt.internal.rules.pools.ThreadPoolReader;
import jompt.internal.weaving.library.KnownLibraries;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.PoolLoad;
import org.jspecify.annotations.Nullable;

/** The pools at one moment: those that the model knows, and those that their workers lead to. */
final class PoolCensus {
  private static final int WRAPPERS_AROUND_A_WORKER = 4;

  private final IdentityHashMap<Object, PoolState> states = new IdentityHashMap<>();
  private final IdentityHashMap<Thread, PoolState> byWorker = new IdentityHashMap<>();

  PoolCensus(ModelFacts model, List<Thread> platformThreads) {
    for (PoolRecord known : model.pools()) {
      Object pool = known.executor();
      if (pool != null && !known.hidden && !known.hasEnded()) {
        add(pool, known.reader, () -> Optional.of(model.identityOf(known)));
      }
    }
    for (Thread thread : platformThreads) {
      if (!byWorker.containsKey(thread)
          && (JvmThreads.isCarrier(thread) || !JvmThreads.isInfrastructure(thread))) {
        Object pool = JdkPools.poolOf(thread);
        addJdkPool(pool != null ? pool : ThreadPoolReader.poolOfWorker(JvmThreads.bodyOf(thread)));
        PoolState state = states.get(model.poolOf(thread));
        if (state != null && !state.isOfTheJdk()) {
          addWorker(state, thread, !model.isIn(ThreadState.IDLE, thread));
        }
      }
    }
  }

  /** Finds the pools that only a stack gives away: a library's, or one that wraps its workers. */
  void addFromStacks(Census census, KnownLibraries libraries, ObjectSearch search) {
    List<ThreadReading> strangers =
        census.readings().stream().filter(reading -> of(reading.thread) == null).toList();
    boolean hasLibraryPool =
        strangers.stream().anyMatch(reading -> libraries.frames().isWorker(reading.stack().frames));
    for (ThreadReading reading : strangers) {
      List<Object> roots = List.of(reading.thread, JvmThreads.bodyOf(reading.thread));
      CallStack stack = reading.stack();
      if (of(reading.thread) == null
          && stack.has("java.util.concurrent.ThreadPoolExecutor$Worker", "run")) {
        search
            .find(
                roots,
                WRAPPERS_AROUND_A_WORKER,
                each -> ThreadPoolReader.poolOfWorker(each) != null)
            .forEach(worker -> addJdkPool(ThreadPoolReader.poolOfWorker(worker)));
      } else if (hasLibraryPool
          && !reading.isVirtual()
          && (stack.isEmpty()
              ? census.hasLasted(reading)
              : libraries.frames().isWorker(stack.frames))) {
        search
            .find(roots, WRAPPERS_AROUND_A_WORKER, each -> libraries.poolOfWorker(each) != null)
            .stream()
            .findFirst()
            .map(libraries::poolOfWorker)
            .ifPresent(
                pool -> {
                  PoolReader reader = libraries.poolReader(pool);
                  if (reader != null) {
                    addWorker(add(pool, reader, Optional::empty), reading.thread, true);
                  }
                });
      }
    }
  }

  private void addJdkPool(@Nullable Object pool) {
    if (pool != null) {
      add(pool, JdkPools.readerOf(pool), Optional::empty);
    }
  }

  private PoolState add(Object pool, PoolReader reader, Supplier<Optional<Identity>> identity) {
    PoolState state = states.get(pool);
    if (state == null) {
      state = new PoolState(pool, reader, identity);
      states.put(pool, state);
      for (Thread worker : state.workers) {
        byWorker.put(worker, state);
      }
    }
    return state;
  }

  private void addWorker(PoolState state, Thread worker, boolean isBusy) {
    if (byWorker.putIfAbsent(worker, state) == null) {
      state.addWorker(worker, isBusy);
    }
  }

  Collection<PoolState> all() {
    return states.values();
  }

  @Nullable PoolState of(Thread worker) {
    return byWorker.get(worker);
  }

  boolean isIdleWorker(Thread thread) {
    PoolState pool = of(thread);
    return pool != null && pool.isIdle(thread);
  }

  /** Returns a number that changes whenever a virtual thread is given a carrier. */
  long virtualProgress() {
    return all().stream().filter(PoolState::isOfCarriers).mapToLong(PoolState::progress).sum();
  }

  /** Returns the loads of the pools that live. */
  List<PoolLoad> loads(List<Thread> platformThreads) {
    List<PoolState> lastOnes = keepingJvmAlive(platformThreads);
    List<PoolLoad> loads = new ArrayList<>();
    for (PoolState pool : all()) {
      if (!(pool.isShutDown() && pool.workers.isEmpty())) {
        loads.add(pool.load(lastOnes.contains(pool)));
      }
    }
    return loads;
  }

  /** Returns the idle pools that are all that is left of an application whose main has returned. */
  private List<PoolState> keepingJvmAlive(List<Thread> platformThreads) {
    List<PoolState> culprits = new ArrayList<>();
    boolean hasMainReturned = false;
    for (Thread thread : platformThreads) {
      PoolState pool = of(thread);
      if (JvmThreads.awaitsExit(thread)) {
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
}
