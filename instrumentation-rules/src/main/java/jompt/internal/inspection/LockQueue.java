package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import jompt.internal.rules.fields.PrivateField;
import org.jspecify.annotations.Nullable;

/** The threads queued at one synchronizer, whether its state is an int or a long. */
final class LockQueue {
  private static final int MAX_NODES = 5_000_000;
  private static final Layout INT = new Layout("locks.AbstractQueuedSynchronizer");
  private static final Layout LONG = new Layout("locks.AbstractQueuedLongSynchronizer");

  private final IdentityHashMap<Thread, Place> places = new IdentityHashMap<>();
  private @Nullable Thread first;

  /** One thread's place in the queue. */
  static final class Place {
    final boolean isShared;

    /** The nearest thread before it that wants the lock for itself. */
    @Nullable Thread writerAhead;

    Place(boolean isShared) {
      this.isShared = isShared;
    }
  }

  private record Layout(
      PrivateField state,
      PrivateField head,
      PrivateField tail,
      PrivateField previous,
      PrivateField waiter,
      PrivateField conditionsLock,
      PrivateField conditionsFirst) {
    Layout(String className) {
      this(
          PrivateField.concurrent(className, "state"),
          PrivateField.concurrent(className, "head"),
          PrivateField.concurrent(className, "tail"),
          PrivateField.concurrent(className + "$Node", "prev"),
          PrivateField.concurrent(className + "$Node", "waiter"),
          PrivateField.concurrent(className + "$ConditionObject", "this$0"),
          PrivateField.concurrent(className + "$ConditionObject", "firstWaiter"));
    }
  }

  /** Remembers the places of the threads that are of interest, which may be few of very many. */
  LockQueue(Object sync, Predicate<Thread> isOfInterest) {
    Layout layout = layoutOf(sync);
    List<Place> withoutWriter = new ArrayList<>();
    int steps = 0;
    // Only the backward links are always complete.
    for (Object node = layout.tail.find(sync);
        node != null && steps++ < MAX_NODES;
        node = layout.previous.get(node)) {
      if (layout.waiter.get(node) instanceof Thread thread) {
        boolean isShared = node.getClass().getName().endsWith("$SharedNode");
        if (!isShared) {
          withoutWriter.forEach(place -> place.writerAhead = thread);
          withoutWriter.clear();
        }
        if (isOfInterest.test(thread)) {
          Place place = new Place(isShared);
          places.put(thread, place);
          withoutWriter.add(place);
        }
        first = thread;
      }
    }
  }

  @Nullable Place placeOf(Thread thread) {
    return places.get(thread);
  }

  @Nullable Thread first() {
    return first;
  }

  /**
   * Returns a number that changes whenever a waiter at a synchronizer or a condition gets its turn.
   */
  static long turnAt(Object blocker) {
    Layout layout = LONG.state.isIn(blocker) || LONG.conditionsLock.isIn(blocker) ? LONG : INT;
    return System.identityHashCode(
        (layout.head.isIn(blocker) ? layout.head : layout.conditionsFirst).find(blocker));
  }

  /** Returns a synchronizer's state. A lock's is a pattern of bits, so it is read unsigned. */
  static long stateOf(Object sync) {
    long state = layoutOf(sync).state.number(sync);
    return INT.state.isIn(sync) && LockWaits.isLock(sync) ? state & 0xffff_ffffL : state;
  }

  /** Returns a condition's synchronizer, or null if the object is no condition. */
  static @Nullable Object lockOfCondition(@Nullable Object object) {
    return (LONG.conditionsLock.isIn(object) ? LONG : INT).conditionsLock.find(object);
  }

  private static Layout layoutOf(Object sync) {
    return LONG.state.isIn(sync) ? LONG : INT;
  }
}
