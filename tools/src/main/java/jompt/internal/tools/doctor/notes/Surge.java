package jompt.internal.tools.doctor.notes;

import jompt.ompt.waits.PoolLoad;

/**
 * A fork/join pool with far more threads than its parallelism.
 *
 * @param pool its name
 * @param parallelism how many threads it aims to keep running
 * @param threads how many it has
 */
public record Surge(String pool, int parallelism, int threads) {
  private static final int MIN_SPARE_THREADS = 16;

  /** Returns whether a pool of this size is in a surge. A few spare threads are normal. */
  public static boolean isOne(int parallelism, int threads) {
    return threads - parallelism >= Math.max(MIN_SPARE_THREADS, parallelism);
  }

  /** Returns whether a pool is this one, and still as large. */
  public boolean goesOnIn(PoolLoad load) {
    return load.name().equals(pool) && isOne(parallelism, load.workers());
  }
}
