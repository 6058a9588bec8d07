package jompt.internal.model.tasks;

import jompt.internal.model.objects.PoolRecord;

/**
 * All that is kept of a submission that is not sampled. One thread's submissions to one pool during
 * one tick share it, so that a submission allocates nothing.
 */
public final class Origin {
  public final PoolRecord pool;

  /** The id of the pool's own worker that submitted, or 0. */
  final long forker;

  final long coarseTime;

  Origin(PoolRecord pool, long forker, long coarseTime) {
    this.pool = pool;
    this.forker = forker;
    this.coarseTime = coarseTime;
  }
}
