package jompt.internal.inspection;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/** Tells a wait for room in one of the JDK's queues from a wait for an item. */
final class QueueWaits {
  private static final String PACKAGE = "java.util.concurrent.";
  private static final Pattern QUEUE =
      Pattern.compile(Pattern.quote(PACKAGE) + "\\w+(Queue|Deque)");

  private QueueWaits() {}

  /** Refines the wait of a thread inside a queue, and returns any other as it is. */
  static Cause refine(CallStack stack, Object blocker, Cause inner, @Nullable String origin) {
    Optional<StackTraceElement> call =
        stack
            .inJdk()
            .filter(frame -> QUEUE.matcher(frame.getClassName()).matches())
            .reduce((callee, caller) -> caller);
    if (call.isEmpty()) {
      return inner;
    }
    boolean adds =
        Stream.of("put", "offer", "transfer", "tryTransfer")
            .anyMatch(call.get().getMethodName()::startsWith);
    Awaited queue =
        Census.describe(blocker, call.get().getClassName().substring(PACKAGE.length()), origin);
    return new Cause(
        adds ? WaitKind.QUEUE_FULL : WaitKind.CONDITION, queue, inner.isPending(), inner.needs());
  }
}
