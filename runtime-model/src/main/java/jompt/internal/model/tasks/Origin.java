package jompt.internal.model.tasks;

import java.util.Objects;
import java.util.concurrent.ForkJoinWorkerThread;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Sampler;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of a submission that is not sampled. One thread's submissions to one pool during
 * one tick share it, so that a submission allocates nothing.
 */
public final class Origin {
  public final PoolRecord pool;

  /** The submitter, if it is the fork/join pool's own worker. Its forks need no guarded hook. */
  final @Nullable ThreadRecord worker;

  final long coarseTime;
  private final Clock clock;
  private final Sampler sampler;

  /** The submitter's counters for the pool. */
  final long[] counts;

  Origin(ThreadRecord thread, PoolRecord pool) {
    boolean forks = thread.pool == pool && thread.thread instanceof ForkJoinWorkerThread;
    this.pool = pool;
    this.worker = forks ? thread : null;
    this.clock = thread.clock;
    this.sampler = thread.submitSampler;
    this.coarseTime = clock.coarse();
    this.counts = thread.ledger().cell(Objects.requireNonNull(pool.group)).counts;
  }

  /** Counts a worker's fork, if it is like the one before and is not to be sampled. */
  @ForceInline
  public static @Nullable Origin tryFork(ThreadRecord thread) {
    Origin origin = thread.origin;
    if (origin == null
        || origin.worker == null
        || origin.coarseTime != origin.clock.coarse()
        || !origin.sampler.skipsWithinTick()) {
      return null;
    }
    origin.counts[Layout.SUBMITTED]++;
    return origin;
  }
}
