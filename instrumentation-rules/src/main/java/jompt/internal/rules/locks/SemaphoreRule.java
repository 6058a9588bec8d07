package jompt.internal.rules.locks;

import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.This;
import jompt.internal.rules.jdk.JdkLocks;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** A {@code Semaphore} that has no permit to give. */
@Rule(name = "semaphore", target = Synchronizers.INT)
public final class SemaphoreRule {
  private SemaphoreRule() {}

  @Before(method = Synchronizers.SLOW_PATH)
  public static @Nullable Scope acquires(ThreadRecord thread, @This Object semaphore) {
    return JdkLocks.SEMAPHORE.isInstance(semaphore)
        ? Waits.mayBlock(thread, ThreadState.WAIT_SEMAPHORE, semaphore)
        : null;
  }
}
