package jompt.internal.tools.threads;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** How a tool's own thread waits, and is waited for. */
public final class Threads {
  private Threads() {}

  /**
   * Parks until the time is up or the thread is woken. An application may interrupt every thread
   * that it finds, which must neither make this one spin nor close its files.
   */
  public static void rest(long nanos) {
    Thread.interrupted();
    LockSupport.parkNanos(nanos);
    Thread.interrupted();
  }

  /**
   * Returns whether the thread ended in time. The application may have interrupted the caller, or
   * do so meanwhile. That does not cut the wait short, and is still pending afterwards.
   */
  public static boolean awaitEnd(Thread thread, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    boolean interrupted = false;
    while (thread.isAlive() && deadline - System.nanoTime() > 0) {
      try {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return !thread.isAlive();
  }
}
