package jompt.internal.rules.threads;

import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Rule;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/** {@code Thread.sleep}. On JDK 17 its one-argument form is native, so is sampled instead. */
@Rule(name = "sleep", target = "java.lang.Thread")
public final class SleepRule {
  private SleepRule() {}

  @Before(method = "sleep/2", until = 18)
  @Before(method = "sleep", since = 19)
  public static @Nullable Scope sleeps(ThreadRecord thread) {
    thread.parksNext = true;
    return Waits.blocks(thread, ThreadState.WAIT_SLEEP, thread.thread);
  }
}
