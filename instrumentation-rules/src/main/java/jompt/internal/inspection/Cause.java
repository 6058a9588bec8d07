package jompt.internal.inspection;

import java.util.List;
import jompt.ompt.waits.Awaited;
import jompt.ompt.waits.Need;
import jompt.ompt.waits.WaitKind;
import org.jspecify.annotations.Nullable;

/**
 * What the objects say about one thread's wait.
 *
 * @param isPending false if the thread has been released and has only yet to wake
 * @param token tells this wait from the thread's next one, where the objects can; else 0
 */
record Cause(
    WaitKind kind, @Nullable Awaited object, boolean isPending, List<Need> needs, long token) {

  Cause(WaitKind kind, @Nullable Awaited object, boolean isPending, List<Need> needs) {
    this(kind, object, isPending, needs, 0);
  }

  /** Returns the cause of a wait that no object stands for. */
  static Cause plain(WaitKind kind) {
    return new Cause(kind, null, true, List.of());
  }
}
