package jompt.internal.tools.bottleneck;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import jompt.ompt.Frames;
import jompt.ompt.Ompt;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.WaitId;
import jompt.ompt.waits.WaitKind;
import jompt.ompt.waits.WaitView;

/**
 * Tells a producer at a full queue, which is held up, from a consumer at an empty one, which is
 * idle. Both wait on a condition. Only a stack shows which kind that is, but one is enough for its
 * whole life.
 */
final class QueueConditions {
  private static final int MAX_CONDITIONS = 512;

  private final Ompt ompt;
  private final SplittableRandom random = new SplittableRandom();
  private final Map<Long, Boolean> isForRoomByCondition = new HashMap<>();

  QueueConditions(Ompt ompt) {
    this.ompt = ompt;
  }

  /** Tries to learn one more of these threads' conditions, and returns whether any was unknown. */
  boolean learnOne(List<ThreadSnapshot> threads) {
    List<ThreadSnapshot> unknown =
        threads.stream()
            .filter(
                each ->
                    each.state() == ThreadState.WAIT_CONDITION
                        && each.waitId() != null
                        && !isForRoomByCondition.containsKey(each.waitId().value()))
            .toList();
    if (!unknown.isEmpty() && ompt.mayPause()) {
      learn(unknown.get(random.nextInt(unknown.size())));
    }
    return !unknown.isEmpty();
  }

  boolean waitsForRoom(ThreadSnapshot thread) {
    return thread.waitId() != null
        && isForRoomByCondition.getOrDefault(thread.waitId().value(), false);
  }

  WaitKind kindOf(ThreadSnapshot thread, WaitView wait) {
    return wait.kind() == WaitKind.CONDITION && waitsForRoom(thread)
        ? WaitKind.QUEUE_FULL
        : wait.kind();
  }

  private void learn(ThreadSnapshot waiter) {
    Thread thread = waiter.thread().javaThread();
    long condition = Objects.requireNonNull(waiter.waitId()).value();
    List<StackTraceElement> stack = ompt.stackOf(thread);
    WaitId still = ompt.getState(thread).waitId();
    if (still == null
        || still.value() != condition
        || stack.stream()
            .noneMatch(
                frame ->
                    frame.getMethodName().startsWith("await")
                        || frame.getMethodName().startsWith("wait"))) {
      return;
    }
    if (isForRoomByCondition.size() >= MAX_CONDITIONS) {
      isForRoomByCondition.values().removeIf(isForRoom -> !isForRoom || random.nextBoolean());
    }
    isForRoomByCondition.put(
        condition,
        stack.stream()
            .takeWhile(frame -> Frames.ownerOf(frame) == Frames.Owner.RUNTIME)
            .anyMatch(
                frame ->
                    frame.getMethodName().startsWith("put")
                        || frame.getMethodName().startsWith("offer")));
  }
}
