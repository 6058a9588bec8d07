package jompt.internal.model.upkeep;

import java.util.concurrent.TimeUnit;

/** Waits for one of the agent's own threads. */
public final class Joins {
  private Joins() {}

  /** An interrupt by the application does not cut the wait short, and is pending afterwards. */
  public static void await(Thread thread, long patienceNanos) {
    long start = System.nanoTime();
    boolean interrupted = false;
    for (long left = patienceNanos;
        left > 0 && thread.isAlive();
        left = patienceNanos - (System.nanoTime() - start)) {
      try {
        TimeUnit.NANOSECONDS.timedJoin(thread, left);
      } catch (InterruptedException later) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
