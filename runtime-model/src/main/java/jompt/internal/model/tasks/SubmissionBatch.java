package jompt.internal.model.tasks;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Sampler;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.threads.ThreadRecord;

/**
 * What one thread's submissions to one pool share during one tick, so that they allocate nothing.
 */
public final class SubmissionBatch {
  final Origin origin;

  /** The submitter's counters for the pool. */
  final long[] counts;

  // Copied here, since a tiny task has time for few loads that depend on each other.
  private final long stamp;
  private final long coarseTime;
  private final Clock clock;
  private final Sampler sampler;

  SubmissionBatch(ThreadRecord thread, PoolRecord pool) {
    boolean forks = thread.forksInto(pool);
    clock = thread.clock;
    sampler = thread.submitSampler;
    coarseTime = clock.coarse();
    origin = new Origin(pool, forks ? thread.indexInPool : Origin.OUTSIDER, coarseTime);
    stamp = TaskState.of(thread).stampAt(thread, pool, coarseTime);
    counts = thread.ledger().cell(pool.group()).counts;
  }

  /**
   * Counts a fork and returns its stamp, if it is like the one before and is not to be sampled.
   * Otherwise returns {@link Stamps#NONE}.
   */
  @ForceInline
  public static long tryFork(ThreadRecord thread) {
    SubmissionBatch batch = thread.tasks instanceof TaskState state ? state.submissions : null;
    if (batch == null
        || thread.busy
        || batch.stamp == Stamps.NONE
        || batch.coarseTime != batch.clock.coarse()
        || !batch.sampler.skipsWithinTick()) {
      return Stamps.NONE;
    }
    batch.counts[Layout.SUBMITTED]++;
    return batch.stamp;
  }

  boolean isCurrentFor(PoolRecord pool) {
    return origin.pool() == pool && coarseTime == clock.coarse();
  }
}
