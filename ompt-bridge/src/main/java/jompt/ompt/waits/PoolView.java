package jompt.ompt.waits;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pool in a {@link WaitSnapshot}.
 *
 * @param load its counts
 * @param workers ids of its {@link ThreadView}s. The workers of the virtual threads' scheduler are
 *     the virtual threads that are mounted.
 * @param capacity whether it would add a thread
 * @param limit the setting that keeps it from adding one, if it has reached that
 * @param backlogNanos for how long the inspector has seen tasks in its queue
 * @param stillNanos for how long it has seen that, and no task finished
 */
public record PoolView(
    PoolLoad load,
    List<Long> workers,
    Capacity capacity,
    @Nullable Limit limit,
    long backlogNanos,
    long stillNanos) {
  /**
   * A setting that a pool has come up against.
   *
   * @param kind what sort of limit it is
   * @param setting its name in the pool's own terms
   * @param value its value
   */
  public record Limit(Kind kind, String setting, long value) {
    /** The sorts of limit. */
    public enum Kind {
      /** The size of a pool that never grows. */
      FIXED_SIZE,
      /** The maximum of an executor that has grown to it. */
      MAXIMUM,
      /** The maximum of a library's pool, such as a server's request threads. */
      LIBRARY_MAXIMUM,
      /**
       * A maximum that the pool never reaches, because it grows only when its unbounded queue is
       * full.
       */
      UNREACHABLE_MAXIMUM,
      /**
       * The most threads that a fork/join pool may have, with those that stand in for blocked ones.
       */
      COMPENSATION,
      /** The number of the virtual threads' carriers. */
      CARRIERS
    }
  }

  /** Whether a queued task has to wait for one of the present workers. */
  public enum Capacity {
    /** No, or that is not known: the pool may add a thread, or has an idle one. */
    SPARE,
    /** Yes, unless further submissions make the pool grow, or another thread helps it. */
    FULL_FOR_NOW,
    /** Yes. */
    FULL
  }
}
