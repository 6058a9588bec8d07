package jompt.ompt.waits;

import java.util.List;

/**
 * One pool in a {@link WaitSnapshot}.
 *
 * @param load its counts
 * @param workers ids of its {@link ThreadView}s. The workers of the virtual threads' scheduler are
 *     the virtual threads that are mounted.
 * @param capacity whether it would add a thread
 */
public record PoolView(PoolLoad load, List<Long> workers, Capacity capacity) {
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
