package jompt.internal.inspection;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;
import jompt.internal.model.inquiry.Facts;
import jompt.internal.rules.fields.Fields;
import jompt.internal.rules.fields.JdkThreads;
import jompt.internal.rules.fields.PrivateField;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.Need.Role;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Explains waits at whatever is built on a queued synchronizer: locks, conditions, latches. */
final class LockWaits {
  private static final String READ_WRITE = "locks.ReentrantReadWriteLock$Sync";
  private static final PrivateField OWNER =
      PrivateField.concurrent("locks.AbstractOwnableSynchronizer", "exclusiveOwnerThread");
  private static final PrivateField LATCH_SYNC = PrivateField.concurrent("CountDownLatch", "sync");
  private static final PrivateField FIRST_READER =
      PrivateField.concurrent(READ_WRITE, "firstReader");
  private static final PrivateField FIRST_HOLDS =
      PrivateField.concurrent(READ_WRITE, "firstReaderHoldCount");
  private static final PrivateField LAST_READER =
      PrivateField.concurrent(READ_WRITE, "cachedHoldCounter");
  private static final PrivateField READ_HOLDS = PrivateField.concurrent(READ_WRITE, "readHolds");
  private static final PrivateField HOLDS =
      PrivateField.concurrent(READ_WRITE + "$HoldCounter", "count");
  private static final PrivateField HOLDER_ID =
      PrivateField.concurrent(READ_WRITE + "$HoldCounter", "tid");
  private static final PrivateField LOCALS = PrivateField.of("java.lang.Thread", "threadLocals");
  private static final PrivateField TABLE =
      PrivateField.of("java.lang.ThreadLocal$ThreadLocalMap", "table");
  private static final PrivateField VALUE =
      PrivateField.of("java.lang.ThreadLocal$ThreadLocalMap$Entry", "value");

  private final Census census;
  private final IdentityHashMap<Object, LockQueue> queues = new IdentityHashMap<>();
  private final IdentityHashMap<Object, List<Need>> readers = new IdentityHashMap<>();
  private @Nullable IdentityHashMap<Object, Thread> virtualThreadsByLatch;

  /** Returns the synchronizer of a {@code CountDownLatch}, or null for any other object. */
  static @Nullable Object syncOfLatch(@Nullable Object latch) {
    return LATCH_SYNC.find(latch);
  }

  LockWaits(Census census) {
    this.census = census;
  }

  /** Returns whether a park blocker is one of the JDK's locks that have an owner. */
  static boolean isLock(@Nullable Object blocker) {
    return isPartOf(blocker, Fields.CONCURRENT + "locks.ReentrantLock$")
        || READ_HOLDS.isIn(blocker);
  }

  static boolean isLatch(@Nullable Object blocker) {
    return isPartOf(blocker, Fields.CONCURRENT + "CountDownLatch$");
  }

  private static boolean isPartOf(@Nullable Object sync, String prefix) {
    return sync != null && sync.getClass().getName().startsWith(prefix);
  }

  /** Returns null if the thread is not parked at a synchronizer or at one's condition. */
  @Nullable Cause explain(ThreadReading waiter, @Nullable String origin) {
    Object blocker = waiter.blocker;
    if (blocker == null) {
      return null;
    }
    Object conditionsLock = LockQueue.lockOfCondition(blocker);
    if (conditionsLock != null) {
      // A signal moves the waiter to the lock's queue without waking it.
      return queueOf(conditionsLock, waiter).placeOf(waiter.thread) != null
          ? atLock(waiter, conditionsLock, origin)
          : atCondition(waiter, blocker, conditionsLock, origin);
    }
    if (isLatch(blocker)) {
      return atLatch(waiter, blocker, origin);
    }
    if (isPartOf(blocker, Fields.CONCURRENT + "Semaphore$")) {
      Awaited semaphore = Census.describe(blocker, "Semaphore", origin);
      return new Cause(WaitKind.SEMAPHORE, semaphore, LockQueue.stateOf(blocker) <= 0, List.of());
    }
    boolean hasOwner = blocker instanceof AbstractOwnableSynchronizer && OWNER.get(blocker) != null;
    return isLock(blocker) || hasOwner ? atLock(waiter, blocker, origin) : null;
  }

  private Cause atCondition(
      ThreadReading waiter, Object condition, Object lock, @Nullable String origin) {
    List<Need> needs = new ArrayList<>();
    // Signalled or not, it cannot go on without the lock.
    if (OWNER.find(lock) instanceof Thread owner && !waiter.isOf(owner)) {
      needs.add(Need.ofThread(Role.OWNER, isLock(lock), census.include(owner)));
    }
    Awaited awaited = Census.describe(condition, "Condition", origin);
    return new Cause(WaitKind.CONDITION, awaited, true, needs);
  }

  @SuppressWarnings("ReferenceEquality")
  private Cause atLatch(ThreadReading waiter, Object sync, @Nullable String origin) {
    boolean isClosed = LockQueue.stateOf(sync) > 0;
    Thread joined =
        Facts.awaitedObject(waiter.thread) instanceof Thread awaited
                && syncOfLatch(JvmThreads.terminationLatchOf(awaited)) == sync
            ? awaited
            : waiter.stack().isCalling("java.lang.Thread", "join")
                ? virtualThreadsByLatch().get(sync)
                : null;
    if (joined == null) {
      Awaited latch = Census.describe(sync, "CountDownLatch", origin);
      return new Cause(WaitKind.LATCH, latch, isClosed, List.of());
    }
    Need end = Need.ofThread(Role.JOINED, true, census.include(joined));
    return new Cause(WaitKind.JOIN, null, isClosed && joined.isAlive(), List.of(end));
  }

  private IdentityHashMap<Object, Thread> virtualThreadsByLatch() {
    if (virtualThreadsByLatch == null) {
      IdentityHashMap<Object, Thread> found = new IdentityHashMap<>();
      census.readings().stream()
          .filter(reading -> isLatch(reading.blocker))
          .forEach(reading -> found.put(reading.blocker, null));
      census.forEachThread(
          thread -> {
            Object sync = syncOfLatch(JvmThreads.terminationLatchOf(thread));
            if (sync != null && found.containsKey(sync)) {
              found.put(sync, thread);
            }
          });
      virtualThreadsByLatch = found;
    }
    return virtualThreadsByLatch;
  }

  private Cause atLock(ThreadReading waiter, Object sync, @Nullable String origin) {
    LockQueue queue = queueOf(sync, waiter);
    LockQueue.Place place = queue.placeOf(waiter.thread);
    boolean isReadWrite = READ_HOLDS.isIn(sync);
    boolean wantsToRead = isReadWrite && place != null && place.isShared;
    List<Need> needs = new ArrayList<>();
    if (OWNER.find(sync) instanceof Thread owner && !waiter.isOf(owner)) {
      // Anyone may be able to release a home-made lock.
      needs.add(Need.ofThread(Role.OWNER, isLock(sync), census.include(owner)));
    } else if (isReadWrite && place != null && !wantsToRead) {
      needs.addAll(readers.computeIfAbsent(sync, this::readersOf));
    }
    if (needs.isEmpty() && place != null) {
      Thread ahead = wantsToRead && place.writerAhead != null ? place.writerAhead : queue.first();
      if (ahead != null && !waiter.isOf(ahead)) {
        needs.add(Need.ofThread(Role.AHEAD, isLock(sync), census.include(ahead)));
      }
    }
    WaitKind kind =
        !isReadWrite ? WaitKind.LOCK : wantsToRead ? WaitKind.READ_LOCK : WaitKind.WRITE_LOCK;
    String type =
        isReadWrite
            ? "ReentrantReadWriteLock"
            : isLock(sync) ? "ReentrantLock" : sync.getClass().getName();
    return new Cause(
        kind, Census.describe(sync, type, origin), place != null && !needs.isEmpty(), needs);
  }

  private LockQueue queueOf(Object sync, ThreadReading waiter) {
    if (census.wasLookedUp(waiter)) {
      queues.remove(sync); // That reading did not know of this thread.
    }
    return queues.computeIfAbsent(
        sync, unused -> new LockQueue(sync, thread -> census.readingOf(thread) != null));
  }

  /** The lock keeps its first and its last reader. The others' counts are thread-local values. */
  private List<Need> readersOf(Object sync) {
    int shift = sync instanceof AbstractQueuedLongSynchronizer ? 32 : 16;
    long[] unexplained = {LockQueue.stateOf(sync) >>> shift};
    Set<Long> ids = new LinkedHashSet<>();
    if (FIRST_READER.get(sync) instanceof Thread first) {
      ids.add(census.include(first));
      unexplained[0] -= FIRST_HOLDS.number(sync);
    }
    Object lastReader = LAST_READER.get(sync);
    Object key = READ_HOLDS.get(sync);
    census.forEachThread(
        thread -> {
          boolean isLast =
              lastReader != null && HOLDER_ID.number(lastReader) == JdkThreads.idOf(thread);
          Object counter = isLast ? lastReader : localValue(thread, key);
          if (counter != null && HOLDS.number(counter) > 0 && ids.add(census.include(thread))) {
            unexplained[0] -= HOLDS.number(counter);
          }
        });
    List<Need> needs = new ArrayList<>();
    ids.forEach(id -> needs.add(Need.ofThread(Role.READER, true, id)));
    if (unexplained[0] > 0 && census.depth != Depth.SKETCH) {
      long nameless = census.includeEnded(-1L - System.identityHashCode(sync), "");
      needs.add(Need.ofThread(Role.READER, false, nameless));
    }
    return List.copyOf(needs);
  }

  @SuppressWarnings("ReferenceEquality")
  private static @Nullable Object localValue(Thread thread, @Nullable Object key) {
    if (TABLE.find(LOCALS.get(thread)) instanceof Object[] table) {
      for (Object entry : table) {
        if (entry instanceof Reference<?> reference && reference.get() == key) {
          return VALUE.get(entry);
        }
      }
    }
    return null;
  }
}
