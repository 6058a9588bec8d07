package jompt.internal.model.threads;

/**
 * Keeps the first crowd of virtual threads from outrunning the JIT in a small heap.
 *
 * <p>A thread that parks before the JIT has optimized its frames takes five times the heap, and the
 * JIT has the agent's hooks to compile too. That can come to 100 MB. So where it matters, the
 * starter offers its core to the JIT for each thread by which the crowd grows.
 *
 * <p>Starters may race here, which makes the count inexact and does no harm.
 */
public final class CrowdPace {
  static final int SMALLEST_CROWD = 1_024;
  static final int THREADS_UNTIL_COMPILED = 100_000;
  static final long AMPLE_HEAP = 512 << 20;

  private int peak = SMALLEST_CROWD;
  private int threadsLeft = THREADS_UNTIL_COMPILED;

  /** Returns whether it will never ask again. */
  public boolean isOver() {
    return threadsLeft <= 0;
  }

  /**
   * Notes the start of a virtual thread, and returns whether its starter should yield.
   *
   * @param crowd how many are watched
   * @param isWatched false if there was no room for this one, so that the crowd is larger than that
   */
  public boolean asksToYield(int crowd, boolean isWatched, long freeHeap) {
    if (isOver() || (isWatched && crowd <= peak)) {
      return false;
    }
    threadsLeft--;
    peak = Math.max(peak, crowd);
    return freeHeap < AMPLE_HEAP;
  }
}
