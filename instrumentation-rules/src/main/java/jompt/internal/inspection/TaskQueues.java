package jompt.internal.inspection;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Reads an executor's queue. Its own methods would take its lock, which a stuck thread may hold.
 */
final class TaskQueues {
  static final int MAX_TASKS = 200_000;

  private static final String DELAYED = "ScheduledThreadPoolExecutor$DelayedWorkQueue";
  private static final JdkField LINKED_COUNT = JdkField.concurrent("LinkedBlockingQueue", "count");
  private static final JdkField DELAYED_HEAP = JdkField.concurrent(DELAYED, "queue");
  private static final JdkField DUE_TIME =
      JdkField.concurrent("ScheduledThreadPoolExecutor$ScheduledFutureTask", "time");
  private static final List<JdkField> CAPACITIES =
      List.of(
          JdkField.concurrent("LinkedBlockingQueue", "capacity"),
          JdkField.concurrent("LinkedBlockingDeque", "capacity"));
  private static final List<JdkField> COUNTS =
      List.of(
          JdkField.concurrent("ArrayBlockingQueue", "count"),
          JdkField.concurrent("LinkedBlockingDeque", "count"),
          JdkField.concurrent("PriorityBlockingQueue", "size"));
  private static final List<JdkField> ARRAYS =
      List.of(
          JdkField.concurrent("ArrayBlockingQueue", "items"),
          JdkField.concurrent("PriorityBlockingQueue", "queue"),
          DELAYED_HEAP);
  private static final List<Chain> CHAINS =
      List.of(new Chain("LinkedBlockingQueue", "head"), new Chain("LinkedBlockingDeque", "first"));
  private static final Set<String> UNBOUNDED =
      Set.of(
          "java.util.concurrent.PriorityBlockingQueue",
          "java.util.concurrent.LinkedTransferQueue",
          "java.util.concurrent." + DELAYED);

  private record Chain(JdkField head, JdkField item, JdkField next) {
    Chain(String className, String head) {
      this(
          JdkField.concurrent(className, head),
          JdkField.concurrent(className + "$Node", "item"),
          JdkField.concurrent(className + "$Node", "next"));
    }
  }

  private TaskQueues() {}

  /** Returns the tasks, delayed ones too, or null if the queue is of an unknown kind. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable List<Object> tasksIn(BlockingQueue<?> queue) {
    List<Object> tasks = new ArrayList<>();
    for (JdkField array : ARRAYS) {
      if (array.find(queue) instanceof Object[] slots) {
        for (Object task : slots) {
          add(task, tasks);
        }
        return tasks;
      }
    }
    for (Chain chain : CHAINS) {
      if (chain.head.isIn(queue)) {
        Object node = chain.head.get(queue);
        for (int steps = 0; node != null && steps < MAX_TASKS; steps++) {
          add(chain.item.get(node), tasks);
          Object next = chain.next.get(node);
          node = next == node ? chain.head.get(queue) : next; // A removed node links to itself.
        }
        return tasks;
      }
    }
    if (queue.getClass() == LinkedTransferQueue.class) {
      queue.stream().limit(MAX_TASKS).forEach(tasks::add);
      return tasks;
    }
    return queue instanceof SynchronousQueue ? tasks : null;
  }

  private static void add(@Nullable Object task, List<Object> tasks) {
    if (task != null && tasks.size() < MAX_TASKS) {
      tasks.add(task);
    }
  }

  /** Returns how many tasks could start now, or 0 if the queue is of an unknown kind. */
  static long dueTasksIn(BlockingQueue<?> queue) {
    if (LINKED_COUNT.find(queue) instanceof AtomicInteger count) {
      return count.get();
    }
    if (DELAYED_HEAP.find(queue) instanceof Object[] heap) {
      return dueTasksIn(heap);
    }
    for (JdkField count : COUNTS) {
      if (count.isIn(queue)) {
        return count.number(queue);
      }
    }
    return queue.getClass() == LinkedTransferQueue.class ? queue.size() : 0;
  }

  /** Visits only the top of the heap: below a task that is not due, none is. */
  private static long dueTasksIn(Object[] heap) {
    long now = System.nanoTime();
    long due = 0;
    Deque<Integer> open = new ArrayDeque<>(List.of(0));
    while (!open.isEmpty() && due < MAX_TASKS) {
      int index = open.pop();
      Object task = index < heap.length ? heap[index] : null;
      if (task != null && DUE_TIME.isIn(task) && DUE_TIME.number(task) - now <= 0) {
        due++;
        open.push(2 * index + 1);
        open.push(2 * index + 2);
      }
    }
    return due;
  }

  static boolean holdsDelayedTasks(BlockingQueue<?> queue) {
    return DELAYED_HEAP.find(queue) instanceof Object[] heap && heap[0] != null;
  }

  /** Returns whether the queue takes every task, so that its pool never outgrows its core size. */
  static boolean neverRefuses(BlockingQueue<?> queue) {
    boolean isTheJdks = queue.getClass().getClassLoader() == null;
    return UNBOUNDED.contains(queue.getClass().getName())
        || (isTheJdks
            && CAPACITIES.stream()
                .anyMatch(limit -> limit.isIn(queue) && limit.number(queue) == Integer.MAX_VALUE));
  }
}
