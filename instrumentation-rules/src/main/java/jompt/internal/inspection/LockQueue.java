package jompt.internal.inspection;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The threads queued at one synchronizer, whether its state is an int or a long. */
final class LockQueue {
  private static final int MAX_NODES = 200_000;
  private static final Layout INT = new Layout("locks.AbstractQueuedSynchronizer");
  private static final Layout LONG = new Layout("locks.AbstractQueuedLongSynchronizer");

  private final IdentityHashMap<Thread, Place> places = new IdentityHashMap<>();
  private @Nullable Thread first;

  /**
   * One thread's place in the queue.
   *
   * @param writerAhead the nearest thread before it that wants the lock for itself
   * @param token stands for its node, which is new for each wait
   */
  record Place(boolean isShared, @Nullable Thread writerAhead, long token) {}

  private record Layout(
      JdkField state, JdkField tail, JdkField previous, JdkField waiter, JdkField conditionsLock) {
    Layout(String className) {
      this(
          JdkField.concurrent(className, "state"),
          JdkField.concurrent(className, "tail"),
          JdkField.concurrent(className + "$Node", "prev"),
          JdkField.concurrent(className + "$Node", "waiter"),
          JdkField.concurrent(className + "$ConditionObject", "this$0"));
    }
  }

  /** Remembers the places of the threads that are of interest, which may be few of very many. */
  LockQueue(Object sync, Predicate<Thread> isOfInterest) {
    Layout layout = layoutOf(sync);
    // Only the backward links are always complete.
    List<Object> lastToFirst = new ArrayList<>();
    for (Object node = layout.tail.find(sync);
        node != null && lastToFirst.size() < MAX_NODES;
        node = layout.previous.get(node)) {
      lastToFirst.add(node);
    }
    Thread writer = null;
    for (int i = lastToFirst.size() - 1; i >= 0; i--) {
      Object node = lastToFirst.get(i);
      if (layout.waiter.get(node) instanceof Thread thread) {
        boolean isShared = node.getClass().getName().endsWith("$SharedNode");
        if (isOfInterest.test(thread)) {
          places.put(thread, new Place(isShared, writer, System.identityHashCode(node)));
        }
        writer = isShared ? writer : thread;
        first = first == null ? thread : first;
      }
    }
  }

  @Nullable Place placeOf(Thread thread) {
    return places.get(thread);
  }

  @Nullable Thread first() {
    return first;
  }

  /** Returns a synchronizer's state. A lock's is a pattern of bits, so it is read unsigned. */
  static long stateOf(Object sync) {
    Layout layout = layoutOf(sync);
    long state = layout.state.number(sync);
    return INT.state.isIn(sync) && Locks.isLock(sync) ? state & 0xffff_ffffL : state;
  }

  /** Returns a condition's synchronizer, or null if the object is no condition. */
  static @Nullable Object lockOfCondition(@Nullable Object object) {
    return (LONG.conditionsLock.isIn(object) ? LONG : INT).conditionsLock.find(object);
  }

  private static Layout layoutOf(Object sync) {
    return LONG.state.isIn(sync) ? LONG : INT;
  }
}
