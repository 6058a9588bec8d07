package jompt.ompt.waits;

import java.util.List;

/**
 * One thing that must happen before a wait can end. It cannot happen while all of {@code threads}
 * and {@code pools} stand still. They are several only where it is not known which one it is.
 *
 * @param role what they have to do with the wait
 * @param isCertain whether it is a fact and not an inference. Even so, only a role of {@linkplain
 *     Role#isOwnership ownership} rules out that somebody else ends the wait.
 * @param threads ids of {@link ThreadView}s
 * @param pools ids of {@link PoolView}s
 */
public record Need(Role role, boolean isCertain, List<Long> threads, List<Long> pools) {
  /** What a thread or pool has to do with a wait. */
  public enum Role {
    /** Holds the lock or monitor exclusively. */
    OWNER,
    /** Holds the read lock. */
    READER,
    /** Is a writer that came earlier to the lock's queue, or the first in the queue. */
    AHEAD,
    /** Is the thread that is joined. */
    JOINED,
    /** Runs the task that completes the future. */
    RUNNER,
    /** Has the task in its queue. */
    QUEUE,
    /** Runs the class's initializer. */
    INITIALIZER,
    /** Would arrive at the barrier, count down the latch or give the signal. */
    SIGNALLER,
    /** Has taken a unit of the resource. */
    TAKER,
    /** Occupies one of the pool's threads. */
    WORKER;

    /** Returns whether nobody else can do it. Anyone may complete a future or open a latch. */
    public boolean isOwnership() {
      return this == OWNER
          || this == READER
          || this == AHEAD
          || this == JOINED
          || this == INITIALIZER;
    }
  }

  /** Returns a need of one thread. */
  public static Need ofThread(Role role, boolean isCertain, long threadId) {
    return new Need(role, isCertain, List.of(threadId), List.of());
  }

  /** Returns the need for a pool to start a task that it has queued. */
  public static Need ofPool(boolean isCertain, long poolId) {
    return new Need(Role.QUEUE, isCertain, List.of(), List.of(poolId));
  }
}
