package jompt.internal.rules.threads;

import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.model.teams.Teams;
import jompt.internal.model.threads.Scope;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.waits.Waits;
import jompt.internal.rules.annotations.Arg;
import jompt.internal.rules.annotations.Before;
import jompt.internal.rules.annotations.Rule;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * {@code LockSupport.park}. It starts the clock of the wait that it is part of, or is one itself.
 */
@Rule(name = "park", target = "java.util.concurrent.locks.LockSupport")
public final class ParkRule {
  private ParkRule() {}

  @Before(method = {"park/1", "parkNanos/2", "parkUntil/2"})
  public static @Nullable Scope parksFor(ThreadRecord thread, @Arg(0) @Nullable Object blocker) {
    ThreadState state = ThreadState.WAIT_PARK;
    if (blocker instanceof ForkJoinTask<?>) {
      state = ThreadState.WAIT_TASKWAIT;
      Teams.awaits(thread, blocker);
    }
    thread.parksNext = true;
    return Waits.blocks(thread, state, blocker != null ? blocker : thread.thread);
  }

  @Before(method = {"park/0", "parkNanos/1", "parkUntil/1"})
  public static @Nullable Scope parks(ThreadRecord thread) {
    return parksFor(thread, LockSupport.getBlocker(thread.thread));
  }
}
