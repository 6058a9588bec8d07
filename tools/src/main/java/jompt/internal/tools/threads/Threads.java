package jompt.internal.tools.threads;

import java.time.Duration;

/** Waits for a tool's own thread. */
public final class Threads {
  private Threads() {}

  /**
   * Returns whether the thread ended in time. The caller may be the application's, exiting with an
   * interrupt pending. That does not cut the wait short, and is still pending afterwards.
   */
  public static boolean awaitEnd(Thread thread, Duration patience) {
    boolean interrupted = Thread.interrupted();
    try {
      thread.join(patience.toMillis());
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }
}
