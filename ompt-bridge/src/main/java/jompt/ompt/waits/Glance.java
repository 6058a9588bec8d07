package jompt.ompt.waits;

import java.util.List;

/**
 * The answer of {@link WaitInspector#glance}.
 *
 * @param pauses the threads that may be stuck. Sleep, I/O and idleness are left out.
 * @param pools the pools that have not terminated
 */
public record Glance(List<Pause> pauses, List<PoolLoad> pools) {
  /**
   * A thread that does not run.
   *
   * @param threadId the JVM's id of the thread
   * @param token stays the same for as long as this one wait lasts
   * @param isContention true at a lock, barrier or class initializer, where a long wait is unusual;
   *     false for a thread, a future or a latch, which healthy programs await for ever
   */
  public record Pause(long threadId, long token, boolean isContention) {}
}
