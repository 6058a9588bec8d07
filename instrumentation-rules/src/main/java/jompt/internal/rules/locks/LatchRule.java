package jompt.internal.rules.locks;

import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A {@code CountDownLatch} that has not reached zero. */
@Rule(name = "latch", target = Synchronizers.INT)
public final class LatchRule {
  private LatchRule() {}

  @Before(method = Synchronizers.SLOW_PATH)
  public static @Nullable Scope awaits(ThreadRecord thread, @This Object latch) {
    return JdkLocks.LATCH.isInstance(latch)
        ? Waits.mayBlock(thread, ThreadState.WAIT_LATCH, latch)
        : null;
  }
}
