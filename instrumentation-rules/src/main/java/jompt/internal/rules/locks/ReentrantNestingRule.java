package jompt.internal.rules.locks;

import jompt.internal.model.locks.Nestings;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Hooks;
import jompt.internal.rules.annotations.After;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Field;
import jompt.internal.rules.annotations.Needs;
import jompt.internal.rules.annotations.Result;
import jompt.internal.rules.annotations.Rule;
import jompt.internal.rules.annotations.Thrown;
import org.jspecify.annotations.Nullable;

/** Which {@code ReentrantLock}s a thread holds, for the check of their order. */
@Rule(name = "reentrant_lock", target = "java.util.concurrent.locks.ReentrantLock")
public final class ReentrantNestingRule {
  private ReentrantNestingRule() {}

  @Before(
      method = {"lock", "lockInterruptibly"},
      needs = Needs.NESTINGS)
  public static void locks(ThreadRecord thread, @Field("sync") Object lock) {
    Nestings.request(thread, lock, false);
  }

  /** It takes no record until it must, because a request hardly ever fails. */
  @After(
      method = {"lock", "lockInterruptibly"},
      needs = Needs.NESTINGS)
  public static void locked(@Field("sync") Object lock, @Thrown @Nullable Throwable failure) {
    ThreadRecord thread = failure == null ? null : Hooks.enter();
    if (thread == null) {
      return;
    }
    try {
      Nestings.release(thread, lock);
    } finally {
      thread.busy = false;
    }
  }

  @After(method = "tryLock", needs = Needs.NESTINGS)
  public static void tried(
      ThreadRecord thread, @Field("sync") Object lock, @Result boolean acquired) {
    if (acquired) {
      Nestings.gotWithoutRisk(thread, lock, false);
    }
  }

  @Before(method = "unlock", needs = Needs.NESTINGS)
  public static void unlocks(ThreadRecord thread, @Field("sync") Object lock) {
    Nestings.release(thread, lock);
  }
}
