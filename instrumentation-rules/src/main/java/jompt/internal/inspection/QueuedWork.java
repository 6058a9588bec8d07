package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jompt.internal.inspection.OutsideWaits.Ports;
import jompt.internal.model.inquiry.Facts;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the queued tasks of a full pool refer to. A worker that waits for one of those things
 * presumably waits for such a task, whatever library's future or socket lies between them.
 */
final class QueuedWork {
  private static final int TASKS_SEARCHED = 200;
  private static final int DEPTH_FROM_TASKS = 7;
  private static final int DEPTH_FROM_POOL = 9;

  private final Census census;
  private final PoolCensus pools;
  private final ObjectSearch search;
  private final IdentityHashMap<Object, Integer> waitersByBlocker = new IdentityHashMap<>();
  private @Nullable IdentityHashMap<Object, PoolState> poolsByBlocker;
  private final Map<Ports, PoolState> poolsByConnection = new HashMap<>();

  QueuedWork(Census census, PoolCensus pools, ObjectSearch search) {
    this.census = census;
    this.pools = pools;
    this.search = search;
  }

  /** Adds the pool whose queue a worker's wait leads to, if there is one. */
  Cause refine(ThreadReading waiter, Cause cause) {
    WaitKind kind = cause.kind();
    boolean isOpen =
        kind == WaitKind.FUTURE
            || kind == WaitKind.LATCH
            || kind == WaitKind.PARK
            || kind == WaitKind.IO;
    if (!isOpen
        || cause.hasCertainNeed()
        || !cause.clues().isEmpty()
        || !census.hasLasted(waiter)
        || pools.of(waiter.thread) == null) {
      return cause;
    }
    IdentityHashMap<Object, PoolState> byBlocker = searchQueues();
    Ports ports = OutsideWaits.portsOf(Facts.awaitedObject(waiter.thread));
    // Tasks that will wait at the same gate refer to it too, so only a wait of one's own counts.
    PoolState pool =
        ports != null
            ? poolsByConnection.get(ports.fromTheOtherEnd())
            : waitersByBlocker.getOrDefault(waiter.blocker, 0) == 1
                ? byBlocker.get(waiter.blocker)
                : null;
    return pool == null
        ? cause
        : new Cause(
            kind, cause.object(), cause.isPending(), List.of(Need.ofPool(false, pool.id())));
  }

  private IdentityHashMap<Object, PoolState> searchQueues() {
    if (poolsByBlocker == null) {
      IdentityHashMap<Object, PoolState> found = new IdentityHashMap<>();
      census.readings().stream()
          .filter(reading -> reading.blocker != null && !pools.isIdleWorker(reading.thread))
          .forEach(reading -> waitersByBlocker.merge(reading.blocker, 1, Integer::sum));
      for (PoolState pool : pools.all()) {
        if (pool.queued() != 0 && pool.busy() > 0) {
          searchQueue(pool, found);
        }
      }
      poolsByBlocker = found;
    }
    return poolsByBlocker;
  }

  private void searchQueue(PoolState pool, IdentityHashMap<Object, PoolState> found) {
    List<Object> roots = new ArrayList<>(pool.firstQueued(TASKS_SEARCHED));
    boolean isOpaque = roots.isEmpty() && !pool.isOfTheJdk();
    if (isOpaque) {
      // Such a pool may keep its queues in its threads too.
      roots.add(pool.pool);
      roots.addAll(pool.workers);
    }
    Predicate<Object> isAwaited =
        each ->
            waitersByBlocker.containsKey(each)
                || Stages.isPending(each)
                || OutsideWaits.portsOf(each) != null;
    for (Object object :
        search.find(roots, isOpaque ? DEPTH_FROM_POOL : DEPTH_FROM_TASKS, isAwaited)) {
      Ports ports = OutsideWaits.portsOf(object);
      if (ports != null) {
        poolsByConnection.put(ports, pool);
      } else {
        Helpers.blockersOf(object, census, search).forEach(blocker -> found.put(blocker, pool));
      }
    }
  }
}
