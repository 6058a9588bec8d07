package jompt.internal.model.tasks;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Clock;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Sampler;
import jompt.internal.model.objects.PoolRecord;
import jompt.internal.model.threads.ThreadPart;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/**
 * The token that untimed, untracked runs share: those of one class of function, on one thread,
 * while neither the coarse clock nor the thread's scopes change. Such a run allocates nothing, and
 * while the batch is current it needs no more than three increments.
 */
public final class Batch implements ThreadPart {
  final ThreadRecord thread;
  final PoolRecord pool;
  final Cell cell;
  final int depth;
  final long ownTimeAtStart;

  /** Held strongly, since a batch ends at the latest when its thread next waits. */
  private final Class<?> type;

  // Copied here, since a tiny task has time for few loads that depend on each other.
  private final Clock clock;
  private final Sampler sampler;
  private final long[] counts;
  private final int queueBucket;
  private final int runBucket;
  private final long coarseTime;
  private final long ownStamp;

  Batch(ThreadRecord thread, PoolRecord pool, Cell cell, Class<?> type) {
    this.thread = thread;
    this.pool = pool;
    this.cell = cell;
    this.type = type;
    this.depth = thread.top.depth;
    this.clock = thread.clock;
    this.sampler = thread.runSampler;
    this.counts = cell.counts;
    this.queueBucket = cell.usualBucket(Layout.QUEUE_TIME);
    this.runBucket = cell.usualBucket(Layout.RUN_TIME);
    this.coarseTime = clock.coarse();
    this.ownStamp = TaskState.of(thread).stampAt(thread, pool, coarseTime);
    this.ownTimeAtStart = coarseTime - TaskState.of(thread).chargedNanos;
  }

  /** Begins a task that this thread has forked in this tick, if it belongs in the current batch. */
  @ForceInline
  public static @Nullable Batch tryBegin(ThreadRecord thread, long stamp, Object function) {
    if (!(thread.batch instanceof Batch batch)
        || batch.ownStamp != stamp
        || !batch.isCurrentFor(function)
        || !batch.sampler.skipsWithinTick()) {
      return null;
    }
    batch.counts[batch.queueBucket]++;
    return batch;
  }

  /** Returns whether a task is itself a function of this batch, not a wrapper around one. */
  @ForceInline
  public boolean isOf(Object task) {
    return type == task.getClass();
  }

  @ForceInline
  boolean admits(PoolRecord from, Object function) {
    return pool == from && isCurrentFor(function);
  }

  @ForceInline
  private boolean isCurrentFor(Object function) {
    return isOf(function) && coarseTime == clock.coarse();
  }

  /** Ends a run that has completed, if the batch is still current. */
  @ForceInline
  public boolean tryComplete() {
    if (thread.batch != this || coarseTime != clock.coarse()) {
      return false;
    }
    counts[runBucket]++;
    counts[Layout.COMPLETED]++;
    return true;
  }
}
