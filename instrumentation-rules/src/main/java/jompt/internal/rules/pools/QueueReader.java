package jompt.internal.rules.pools;

import java.util.List;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import jompt.internal.model.pools.PoolReader;
import jompt.internal.rules.fields.PrivateField;

/** Reads the JDK's queues and their subclasses. Their own methods would take their locks. */
public final class QueueReader {
  /** Bounds the walk of a queue that keeps being filled meanwhile. */
  private static final int MAX_STEPS = 20_000_000;

  private static final String DELAYED = "ScheduledThreadPoolExecutor$DelayedWorkQueue";
  private static final PrivateField LINKED_COUNT =
      PrivateField.concurrent("LinkedBlockingQueue", "count");
  private static final PrivateField DELAYED_HEAP = PrivateField.concurrent(DELAYED, "queue");
  private static final PrivateField DELAYED_SIZE = PrivateField.concurrent(DELAYED, "size");
  private static final PrivateField DUE_TIME =
      PrivateField.concurrent("ScheduledThreadPoolExecutor$ScheduledFutureTask", "time");
  private static final PrivateField ITEMS = PrivateField.concurrent("ArrayBlockingQueue", "items");
  private static final PrivateField LAST_NODE =
      PrivateField.concurrent("LinkedBlockingQueue", "last");
  private static final List<PrivateField> CAPACITIES =
      List.of(
          PrivateField.concurrent("LinkedBlockingQueue", "capacity"),
          PrivateField.concurrent("LinkedBlockingDeque", "capacity"));
  private static final List<PrivateField> COUNTS =
      List.of(
          PrivateField.concurrent("ArrayBlockingQueue", "count"),
          PrivateField.concurrent("LinkedBlockingDeque", "count"),
          PrivateField.concurrent("PriorityBlockingQueue", "size"));
  private static final List<PrivateField> ARRAYS =
      List.of(ITEMS, PrivateField.concurrent("PriorityBlockingQueue", "queue"), DELAYED_HEAP);
  private static final Chain LINKED = new Chain("LinkedBlockingQueue", "head");
  private static final List<Chain> CHAINS =
      List.of(LINKED, new Chain("LinkedBlockingDeque", "first"));

  private record Chain(PrivateField head, PrivateField item, PrivateField next) {
    Chain(String className, String head) {
      this(
          PrivateField.concurrent(className, head),
          PrivateField.concurrent(className + "$Node", "item"),
          PrivateField.concurrent(className + "$Node", "next"));
    }
  }

  private QueueReader() {}

  /**
   * Returns how many tasks could start now, or {@code UNKNOWN} if the queue is of an unknown kind.
   */
  public static long due(Object queue) {
    if (LINKED_COUNT.find(queue) instanceof AtomicInteger count) {
      return count.get();
    }
    if (DELAYED_HEAP.find(queue) instanceof Object[] heap) {
      return dueBelow(heap, 0, System.nanoTime());
    }
    for (PrivateField count : COUNTS) {
      if (count.isIn(queue)) {
        return count.number(queue);
      }
    }
    if (queue.getClass() == LinkedTransferQueue.class) {
      return ((LinkedTransferQueue<?>) queue).size();
    }
    return queue instanceof SynchronousQueue ? 0 : PoolReader.UNKNOWN;
  }

  /** Visits only the top of the heap: below a task that is not due, none is. */
  private static long dueBelow(Object[] heap, int index, long now) {
    Object task = index >= 0 && index < heap.length ? heap[index] : null;
    return task != null && DUE_TIME.isIn(task) && DUE_TIME.number(task) - now <= 0
        ? 1 + dueBelow(heap, 2 * index + 1, now) + dueBelow(heap, 2 * index + 2, now)
        : 0;
  }

  /** Returns for how long a scheduled pool's own task has been due, or -1 for any other. */
  static long overdueNanos(Object task) {
    return DUE_TIME.isIn(task) ? Math.max(0, System.nanoTime() - DUE_TIME.number(task)) : -1;
  }

  /** Returns how many tasks wait for their time to come. */
  public static long delayed(Object queue) {
    return DELAYED_SIZE.isIn(queue) ? Math.max(0, DELAYED_SIZE.number(queue) - due(queue)) : 0;
  }

  /**
   * Returns how many tasks it takes, or {@code UNKNOWN} if it has no limit or that is not known.
   */
  public static long capacity(Object queue) {
    for (PrivateField limit : CAPACITIES) {
      if (limit.isIn(queue) && limit.number(queue) < Integer.MAX_VALUE) {
        return limit.number(queue);
      }
    }
    return ITEMS.find(queue) instanceof Object[] items
        ? items.length
        : queue instanceof SynchronousQueue ? 0 : PoolReader.UNKNOWN;
  }

  /** Returns whether the queue takes every task, so that its pool never outgrows its core size. */
  public static boolean neverRefuses(Object queue) {
    return queue.getClass().getClassLoader() == null && due(queue) >= 0 && capacity(queue) < 0;
  }

  /**
   * Shows a visitor each task for as long as it returns true, and returns whether all were shown.
   */
  public static boolean forEach(Object queue, Predicate<Object> visitor) {
    for (PrivateField array : ARRAYS) {
      if (array.find(queue) instanceof Object[] slots) {
        return forEachIn(slots, visitor);
      }
    }
    for (Chain chain : CHAINS) {
      if (chain.head.isIn(queue)) {
        return forEachIn(queue, chain, visitor);
      }
    }
    if (queue.getClass() == LinkedTransferQueue.class) {
      for (Object task : (LinkedTransferQueue<?>) queue) {
        if (!visitor.test(task)) {
          return false;
        }
      }
      return true;
    }
    return queue instanceof SynchronousQueue;
  }

  static boolean forEachIn(Object[] slots, Predicate<Object> visitor) {
    for (Object task : slots) {
      if (task != null && !visitor.test(task)) {
        return false;
      }
    }
    return true;
  }

  private static boolean forEachIn(Object queue, Chain chain, Predicate<Object> visitor) {
    Object node = chain.head.get(queue);
    for (int steps = 0; node != null && steps < MAX_STEPS; steps++) {
      Object task = chain.item.get(node);
      if (task != null && !visitor.test(task)) {
        return false;
      }
      Object next = chain.next.get(node);
      node = next == node ? chain.head.get(queue) : next; // A removed node links to itself.
    }
    return node == null;
  }

  /** Returns whether a task is the queue's last, or among its first thousand. */
  static boolean seemsToHold(Object queue, Object task) {
    if (LINKED.item.find(LAST_NODE.find(queue)) == task) {
      return true;
    }
    Search search = new Search(task);
    forEach(queue, search);
    return search.isFound;
  }

  private static final class Search implements Predicate<Object> {
    private final Object wanted;
    private int stepsLeft = 1_024;
    boolean isFound;

    Search(Object wanted) {
      this.wanted = wanted;
    }

    @Override
    public boolean test(Object task) {
      isFound = task == wanted;
      return !isFound && --stepsLeft > 0;
    }
  }
}
