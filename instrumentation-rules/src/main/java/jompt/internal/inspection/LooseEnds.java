package jompt.internal.inspection;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jompt.internal.model.evidence.EndedTask;
import jompt.internal.model.evidence.Fate;
import jompt.internal.model.inquiry.Facts;
import jompt.ompt.waits.Clue;

/**
 * The futures, latches and queues that ended tasks referred to. The model hands each task over
 * once, while its function is still alive; only weak references to what that had captured are kept.
 */
final class LooseEnds {
  private static final int MAX_OF_A_SORT = 256;
  private static final int MAX_OF_A_TASK = 16;
  private static final int DEPTH_AFTER_FAILURE = 3;

  /**
   * What one task has left.
   *
   * @param wasCollected whether its function was gone before it could be looked at
   * @param seenAt when it was handed over
   * @param captured what its function referred to itself
   * @param reachable what it could reach besides
   * @param poolId the pool that it ended in, or 0
   */
  record Remains(
      Clue clue,
      WeakReference<Object> function,
      boolean wasCollected,
      long threadId,
      long seenAt,
      long poolId,
      List<WeakReference<Object>> captured,
      List<WeakReference<Object>> reachable) {}

  /** Tasks that return are many, and must not push the failures out. */
  private final Deque<Remains> returned = new ArrayDeque<>();

  private final Deque<Remains> others = new ArrayDeque<>();

  /** Takes over the tasks that have ended since the last call. */
  @SuppressWarnings("ReferenceEquality")
  synchronized void collect() {
    List<EndedTask> tasks = Facts.takeEndedTasks();
    if (tasks.isEmpty()) {
      return;
    }
    returned.removeIf(remains -> live(remains.captured).isEmpty());
    ObjectSearch search = new ObjectSearch();
    for (EndedTask task : tasks) {
      boolean hasReturned = task.ending() == EndedTask.Ending.RETURNED;
      List<Object> roots = new ArrayList<>();
      for (Object part = task.get(); part != null; part = FutureWaits.unwrap(part)) {
        roots.add(part);
      }
      // What it is itself, such as a discarded FutureTask, counts but must not hide what it holds.
      List<Object> captured =
          new ArrayList<>(roots.stream().filter(part -> !hasReturned && isOpen(part)).toList());
      Predicate<Object> isTarget =
          each ->
              (isOpen(each) || each instanceof Executor)
                  && roots.stream().noneMatch(root -> root == each);
      captured.addAll(search.find(roots, 1, isTarget));
      List<Object> reachable =
          hasReturned ? List.of() : search.find(roots, DEPTH_AFTER_FAILURE, isTarget);
      Object pool = task.pool == null ? null : task.pool.executor();
      Remains remains =
          new Remains(
              clueOf(task),
              task,
              roots.isEmpty(),
              task.threadId(),
              System.nanoTime(),
              System.identityHashCode(pool),
              weak(captured),
              weak(reachable));
      if (!hasReturned || !remains.captured.isEmpty()) {
        Deque<Remains> kept = hasReturned ? returned : others;
        kept.addFirst(remains);
        if (kept.size() > MAX_OF_A_SORT) {
          kept.removeLast();
        }
      }
    }
  }

  private static Clue clueOf(EndedTask task) {
    Fate fate = task.pool == null ? Facts.fateOf(task.threadId()) : null;
    return switch (task.ending()) {
      case RETURNED -> new Clue(Clue.Kind.TASK_RETURNED, "", task.site, null);
      case DISCARDED -> new Clue(Clue.Kind.TASK_DISCARDED, "", task.site, null);
      case FAILED ->
          fate != null && fate.hasEnded()
              ? new Clue(Clue.Kind.THREAD_ENDED, fate.name(), null, task.failure())
              : new Clue(Clue.Kind.TASK_FAILED, "", task.site, task.failure());
    };
  }

  /** Returns whether an object is one that somebody may be waiting for. */
  static boolean isOpen(Object object) {
    Object latch = LockWaits.syncOfLatch(object);
    return latch != null
        ? LockQueue.stateOf(latch) > 0
        : Stages.isPending(object)
            || FutureWaits.isPending(object)
            || object instanceof BlockingQueue;
  }

  private static List<WeakReference<Object>> weak(List<Object> objects) {
    return objects.stream()
        .filter(LooseEnds::isOpen)
        .limit(MAX_OF_A_TASK)
        .map(WeakReference::new)
        .toList();
  }

  static List<Object> live(List<WeakReference<Object>> references) {
    return references.stream()
        .map(Reference::get)
        .filter(each -> each != null && isOpen(each))
        .toList();
  }

  /** Returns them all: the latest first, and those that returned last. */
  synchronized List<Remains> all() {
    return Stream.concat(others.stream(), returned.stream()).toList();
  }
}
