package jompt.internal.inspection;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jompt.internal.rules.fields.PrivateField;
import org.jspecify.annotations.Nullable;

/**
 * Follows {@code CompletableFuture}s from a task to the threads that wait for it. The links lead
 * only that way: a future knows its dependents and waiters, but not its source.
 */
final class Stages {
  private static final String FUTURE = "java.util.concurrent.CompletableFuture";
  private static final PrivateField RESULT = PrivateField.of(FUTURE, "result");
  private static final PrivateField DEPENDENTS = PrivateField.of(FUTURE, "stack");
  private static final PrivateField NEXT = PrivateField.of(FUTURE + "$Completion", "next");
  private static final PrivateField WAITER = PrivateField.of(FUTURE + "$Signaller", "thread");
  private static final PrivateField TWIN = PrivateField.of(FUTURE + "$CoCompletion", "base");
  private static final PrivateField SECOND_SOURCE =
      PrivateField.of(FUTURE + "$BiCompletion", "snd");
  private static final List<PrivateField> OUTPUTS =
      List.of(
          PrivateField.of(FUTURE + "$AsyncSupply", "dep"),
          PrivateField.of(FUTURE + "$AsyncRun", "dep"),
          PrivateField.of(FUTURE + "$UniCompletion", "dep"),
          PrivateField.of(FUTURE + "$AnyOf", "dep"));
  private static final int MAX_REMEMBERED = 10_000;

  /**
   * Only a stage with two sources can be reached twice, so a chain of any length costs no memory.
   */
  private final Set<Object> merges = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Deque<Object> open = new ArrayDeque<>();
  private final Consumer<Thread> visitor;
  private long stepsLeft;

  /** Takes who is shown the waiters that are found, and how many links it may follow in all. */
  Stages(long steps, Consumer<Thread> visitor) {
    this.stepsLeft = steps;
    this.visitor = visitor;
  }

  /** Finds those who wait for a future, or for one that cannot complete before it. */
  void trace(@Nullable Object future) {
    for (Object next = future; next != null; next = open.poll()) {
      if (isPending(next)) {
        follow(next);
      }
    }
  }

  private void follow(Object future) {
    for (Object each = DEPENDENTS.get(future);
        each != null && stepsLeft-- > 0;
        each = NEXT.get(each)) {
      Object twin = TWIN.find(each);
      Object dependent = twin == null ? each : twin;
      Object output = outputOf(dependent);
      if (WAITER.find(dependent) instanceof Thread waiter) {
        visitor.accept(waiter);
      } else if (output != null
          && DEPENDENTS.get(output) != null
          && !takesEither(dependent)
          && isFirstVisit(dependent)) {
        if (open.size() < MAX_REMEMBERED) {
          open.push(output);
        } else {
          stepsLeft = 0;
        }
      }
    }
  }

  private boolean isFirstVisit(Object dependent) {
    if (merges.size() == MAX_REMEMBERED) {
      merges.clear();
    }
    return !SECOND_SOURCE.isIn(dependent) || merges.add(dependent);
  }

  /** Returns how many links it may still follow. With none left, it may have missed waiters. */
  long stepsLeft() {
    return Math.max(0, stepsLeft);
  }

  private static boolean takesEither(Object dependent) {
    String name = dependent.getClass().getName();
    return name.startsWith(FUTURE + "$Or") || name.equals(FUTURE + "$AnyOf");
  }

  /** Returns whether an object is a {@code CompletableFuture} that is not complete. */
  static boolean isPending(Object object) {
    return RESULT.isIn(object) && RESULT.get(object) == null;
  }

  /** Returns the future that a stage completes, or null for any other object. */
  static @Nullable Object outputOf(Object task) {
    for (PrivateField output : OUTPUTS) {
      if (output.isIn(task)) {
        return output.get(task);
      }
    }
    return null;
  }

  static boolean isWaiter(@Nullable Object blocker) {
    return WAITER.isIn(blocker);
  }

  static boolean isUnreleased(Object waiter) {
    return WAITER.get(waiter) != null;
  }

  static boolean runsStage(StackTraceElement frame) {
    return frame.getClassName().startsWith(FUTURE + "$Async")
        || (frame.getClassName().startsWith(FUTURE + "$")
            && frame.getMethodName().equals("tryFire"));
  }
}
