package jompt.internal.tools.profile.workspan;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Which strand one thread is in, and what it has done in all. That thread writes it, but for the
 * samples.
 */
final class ThreadRun {
  private static final long[] NO_IDS = {};
  private static final Strand[] NO_STRANDS = {};

  final long id;
  final WorkClock clock;
  final LockTimes locks = new LockTimes();

  /** The work of all its strands. It runs on {@link #clock}. */
  long workWatch;

  /** The longest chain among the strands that it has finished outside regions. */
  Chain longest = Chain.EMPTY;

  /** By how much the last party's chain was longer than its own, over all phases of barriers. */
  long barrierLagNanos;

  /** The barrier and the phase of its last arrival. */
  long barrier;

  int phase;

  /** The size of a stream whose region has yet to begin. */
  long nextStreamSize;

  /** The pool of its last task, and the wait id of that pool's executor. */
  long pool;

  long poolWaitId;
  boolean asksForSharedLock;
  boolean hasBegun;
  volatile boolean hasEnded;

  private final AtomicReference<Trail> pending = new AtomicReference<>(Trail.EMPTY);
  private @Nullable HeldLocks held;
  private @Nullable RegionThread lastMember;
  private @Nullable Strand current;

  /** The tasks that it is in, and the strand beneath each. */
  private long[] taskIds = NO_IDS;

  private @Nullable Strand[] beneath = NO_STRANDS;
  private int depth;

  /** Creates the record of a thread whose own code goes on from {@code origin}. */
  ThreadRun(long id, WorkClock clock, Chain origin) {
    this.id = id;
    this.clock = clock;
    Strand own = new Strand(origin);
    own.thread = this;
    own.workWatch = Stopwatch.started(0, 0);
    workWatch = own.workWatch;
    current = own;
  }

  @Nullable Strand current() {
    return current;
  }

  /** Drops the thread's own strand: what a worker does between tasks is not the program's work. */
  void becomeWorker() {
    current = null;
    workWatch = 0;
  }

  HeldLocks heldLocks() {
    if (held == null) {
      held = new HeldLocks();
    }
    return held;
  }

  /** Returns its part of a region, or null if the team has no room for it. */
  @Nullable RegionThread memberOf(RegionRun region) {
    if (lastMember == null || lastMember.region != region) {
      lastMember = region.memberFor(id, clock);
    }
    return lastMember;
  }

  /**
   * Suspends the current strand while the thread is in a task, which is timed if it has a strand.
   */
  void enter(long taskId, @Nullable Strand next, long now) {
    if (depth == taskIds.length) {
      taskIds = Arrays.copyOf(taskIds, 2 * depth + 2);
      beneath = Arrays.copyOf(beneath, taskIds.length);
    }
    taskIds[depth] = taskId;
    beneath[depth++] = current;
    if (current != null) {
      current.pause(now);
    }
    Strand opener = next instanceof TaskRun task ? task.region().opener : null;
    // The opener of a nested region still occupies this thread, as its own team sees it.
    if (opener != null && opener == current) {
      opener.resume(now);
    }
    current = next;
    if (next != null) {
      next.resume(now);
    }
  }

  /** Ends a task, unless it is one that is discarded without having run. Returns its strand. */
  @Nullable Strand leave(long taskId, long now) {
    if (depth == 0 || taskIds[depth - 1] != taskId) {
      return null;
    }
    Strand ended = finishCurrent(now);
    current = beneath[--depth];
    beneath[depth] = null;
    if (current != null) {
      current.resume(now);
    }
    return ended;
  }

  @Nullable Strand finishCurrent(long now) {
    Strand ended = current;
    if (ended != null) {
      ended.pause(now);
      Chain chain = ended.finish(now);
      longest = ended.region() == null ? longest.join(chain) : longest;
    }
    current = null;
    return ended;
  }

  /** Takes a sample from the sampler's thread. */
  void offer(Trail sample) {
    Trail known;
    do {
      known = pendingSamples();
    } while (!pending.compareAndSet(known, known.plus(sample)));
  }

  Trail pendingSamples() {
    return Objects.requireNonNull(pending.get());
  }

  /** Gives the current strand the samples that were taken since the last event. */
  void collectSamples() {
    if (pendingSamples() != Trail.EMPTY) {
      Trail samples = pending.getAndSet(Trail.EMPTY);
      if (current != null) {
        current.addSamples(samples);
      }
    }
  }
}
