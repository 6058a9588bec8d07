package jompt.internal.tools.threads;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jompt.ompt.Ompt;

/** How a tool's own thread waits, and is waited for. */
public final class Threads {
  /** How often a tool looks at an application in which nothing has moved for a while. */
  public static final long STILL_PERIOD_NANOS = 5_000_000_000L;

  private Threads() {}

  /**
   * Returns whether a look can be left out, because nothing has moved since well before the last.
   */
  public static boolean mayStayAsleep(Ompt ompt, long nanosSinceLastLook) {
    return nanosSinceLastLook < STILL_PERIOD_NANOS
        && ompt.stillNanos() > 2 * STILL_PERIOD_NANOS + nanosSinceLastLook;
  }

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
