package jompt.internal.model.threads;

import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Lets the agent wait for the hooks that other threads are inside of. */
public final class HooksUnderWay {
  private static final long POLL_NANOS = 50_000;
  private static final long PATIENCE_NANOS = 2_000_000_000L;

  private HooksUnderWay() {}

  /** Waits, but not for ever, until each other thread has been seen outside any hook. */
  public static void await(Model model) {
    // A hook marks itself busy with a plain store, to be cheap. It is visible after a safepoint,
    // which is worth its cost only if tools would notice a stray event.
    if (model.tracksTasks) {
      model.probes.forceSafepoint();
    }
    List<ThreadRecord> others = model.threads.all();
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    for (ThreadRecord record : others) {
      if (record.thread == Thread.currentThread() || !record.begun) {
        continue;
      }
      while (record.busy
          && record.depthBeforeFault == ThreadRecord.SOUND
          && !record.ended
          && System.nanoTime() < deadline) {
        LockSupport.parkNanos(POLL_NANOS);
        VarHandle.fullFence();
      }
    }
  }
}
