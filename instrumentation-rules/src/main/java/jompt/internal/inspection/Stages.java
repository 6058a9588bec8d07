package jompt.internal.inspection;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jompt.ompt.waits.Need;
import org.jspecify.annotations.Nullable;

/**
 * Follows {@code CompletableFuture}s from a task to the threads that wait for it. The links lead
 * only that way: a future knows its dependents and waiters, but not its source.
 */
final class Stages {
  private static final String FUTURE = "java.util.concurrent.CompletableFuture";
  private static final JdkField RESULT = JdkField.of(FUTURE, "result");
  private static final JdkField DEPENDENTS = JdkField.of(FUTURE, "stack");
  private static final JdkField NEXT = JdkField.of(FUTURE + "$Completion", "next");
  private static final JdkField WAITER = JdkField.of(FUTURE + "$Signaller", "thread");
  private static final JdkField TWIN = JdkField.of(FUTURE + "$CoCompletion", "base");
  private static final JdkField ACTION = JdkField.of(FUTURE + "$UniWhenComplete", "fn");
  private static final List<JdkField> OUTPUTS =
      List.of(
          JdkField.of(FUTURE + "$AsyncSupply", "dep"),
          JdkField.of(FUTURE + "$AsyncRun", "dep"),
          JdkField.of(FUTURE + "$UniCompletion", "dep"),
          JdkField.of(FUTURE + "$AnyOf", "dep"));
  private static final int MAX_STEPS = 2_000_000;

  private final Set<Object> guarded;
  private final Map<Need, Set<Object>> visited = new HashMap<>();
  private final IdentityHashMap<Thread, Set<Need>> needs = new IdentityHashMap<>();
  private int steps;

  private record Step(Object future, Need need) {}

  /** Takes the futures that something other than their task may complete. */
  Stages(Set<Object> guarded) {
    this.guarded = guarded;
  }

  /** Records that everyone who waits for a future, or for one that follows it, has a need. */
  void trace(@Nullable Object future, Need need) {
    if (future == null) {
      return;
    }
    Deque<Step> open = new ArrayDeque<>();
    open.add(new Step(future, need));
    while (!open.isEmpty() && steps < MAX_STEPS) {
      Step step = open.pop();
      Set<Object> seen =
          visited.computeIfAbsent(
              step.need, unused -> Collections.newSetFromMap(new IdentityHashMap<>()));
      if (RESULT.get(step.future) == null && seen.add(step.future)) {
        follow(step, open);
      }
    }
  }

  private void follow(Step step, Deque<Step> open) {
    List<Object> dependents = new ArrayList<>();
    for (Object each = DEPENDENTS.get(step.future);
        each != null && steps++ < MAX_STEPS;
        each = NEXT.get(each)) {
      Object twin = TWIN.find(each);
      dependents.add(twin == null ? each : twin);
    }
    boolean hasWayOut =
        steps >= MAX_STEPS
            || guarded.contains(step.future)
            || dependents.stream().anyMatch(Stages::cancelsTimeout);
    Need need = hasWayOut ? doubted(step.need) : step.need;
    for (Object dependent : dependents) {
      Object output = outputOf(dependent);
      if (WAITER.find(dependent) instanceof Thread waiter) {
        needs.computeIfAbsent(waiter, unused -> new LinkedHashSet<>()).add(need);
      } else if (output != null && !takesEither(dependent)) {
        open.push(new Step(output, need));
      }
    }
  }

  /** {@code orTimeout} and {@code completeOnTimeout} leave this mark on their future. */
  private static boolean cancelsTimeout(Object dependent) {
    Object action = ACTION.find(dependent);
    return action != null && action.getClass().getName().equals(FUTURE + "$Canceller");
  }

  private static boolean takesEither(Object dependent) {
    String name = dependent.getClass().getName();
    return name.startsWith(FUTURE + "$Or") || name.equals(FUTURE + "$AnyOf");
  }

  List<Need> needsOf(Thread waiter) {
    return List.copyOf(needs.getOrDefault(waiter, Set.of()));
  }

  /** Returns the future that a stage completes, or null for any other object. */
  static @Nullable Object outputOf(Object task) {
    for (JdkField output : OUTPUTS) {
      if (output.isIn(task)) {
        return output.get(task);
      }
    }
    return null;
  }

  static boolean isWaiter(Object blocker) {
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

  static Need doubted(Need need) {
    return new Need(need.role(), false, need.threads(), need.pools());
  }
}
