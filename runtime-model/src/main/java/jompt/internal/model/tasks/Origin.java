package jompt.internal.model.tasks;

import jompt.internal.model.objects.PoolRecord;

/**
 * All that is kept of a submission that is not sampled.
 *
 * @param forker the submitter's index in the pool if it is a fork/join pool's own worker, and
 *     otherwise {@link #OUTSIDER}
 */
public record Origin(PoolRecord pool, int forker, long coarseTime) {
  static final int OUTSIDER = -1;
}
