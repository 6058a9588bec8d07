package jompt.internal.tools.profile.workspan;

import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of work: a task, or a thread's own code. Its creator writes it until it is handed
 * over, then the thread that runs it. Threads that join it only read. Its chain is the whole
 * program's, unless it is a {@link TaskRun}.
 *
 * <p>A strand without a thread is not timed: it has not begun, or it is a caller that only blocks.
 */
class Strand {
  /** What a strand does while no other is on top of it. */
  enum Doing {
    WORKING,
    /** Waits for other tasks, so its thread is idle. */
    JOINING,
    /** Waits for anything else, so it holds on to its thread. */
    BLOCKED,
    /** Waits for a region that it opened. */
    NESTING
  }

  /** Its creator waits for it at once if it spends no more than this share of its time first. */
  private static final int AT_ONCE = 10;

  Doing doing = Doing.WORKING;
  @Nullable ThreadRun thread;

  /** Runs on the thread's work clock. */
  long workWatch;

  /**
   * The chain to this strand's creation or latest join, and how much of its own work that covers.
   */
  Chain base;

  long workInBase;

  /** The creator of an undeferred task, which goes on only when this has ended. */
  private @Nullable Strand continuation;

  private long blockedWatch;
  private Trail samplesSinceBase = Trail.EMPTY;
  private @Nullable Chain finalChain;
  private int openGroups;
  private @Nullable Strand lastInGroup;
  private @Nullable Strand earlierInGroup;

  private @Nullable Strand unreadChild;
  private long spentAtLastChild;

  /** Whether it was created while no sibling was unread. */
  private boolean isOnlyChild;

  /** How many of its children and regions may have run beside other work. */
  private int overlapping;

  private boolean hasAwaitedAtOnce;

  Strand(Chain base) {
    this.base = base;
  }

  @Nullable RegionRun region() {
    return null;
  }

  /** Notes a task that this one has just created. */
  final void adopt(Strand child, boolean undeferred, long now) {
    if (undeferred) {
      child.continuation = this;
      return;
    }
    if (openGroups > 0) {
      child.earlierInGroup = lastInGroup;
      lastInGroup = child;
    }
    child.isOnlyChild = unreadChild == null;
    unreadChild = child;
    spentAtLastChild = spent(now);
    overlapping++;
  }

  /**
   * Notes that it reads a task's result. Returns that task's time if nothing ran beside it because
   * this strand waited for it at once, and not for the first time; otherwise 0.
   */
  final long read(Strand producer, long now) {
    if (producer != unreadChild) {
      return 0;
    }
    unreadChild = null;
    long nanos = producer.spent(now);
    if (!producer.isOnlyChild
        || producer.overlapping > 0
        || AT_ONCE * (spent(now) - spentAtLastChild) > nanos) {
      return 0;
    }
    overlapping--;
    boolean repeats = hasAwaitedAtOnce || (isOnlyChild && region() != null);
    hasAwaitedAtOnce = true;
    return repeats ? nanos : 0;
  }

  /** Lets a thread begin it, and returns false if there is no room for that. */
  boolean begin(ThreadRun runner) {
    thread = runner;
    return true;
  }

  /** Starts the clocks, as the strand gets to the top of its thread. */
  void resume(long now) {
    ThreadRun runner = thread;
    if (runner != null && doing == Doing.WORKING) {
      long work = runner.clock.at(now);
      workWatch = Stopwatch.started(workWatch, work);
      runner.workWatch = Stopwatch.started(runner.workWatch, work);
    } else if (runner != null && doing == Doing.BLOCKED) {
      blockedWatch = Stopwatch.started(blockedWatch, now);
    }
  }

  /** Stops whatever {@link #resume} started. */
  void pause(long now) {
    ThreadRun runner = thread;
    if (runner != null && Stopwatch.isRunning(workWatch)) {
      long work = runner.clock.at(now);
      workWatch = Stopwatch.stopped(workWatch, work);
      runner.workWatch = Stopwatch.stopped(runner.workWatch, work);
    } else if (Stopwatch.isRunning(blockedWatch)) {
      blockedWatch = Stopwatch.stopped(blockedWatch, now);
    }
  }

  final void change(Doing next, long now) {
    pause(now);
    doing = next;
    resume(now);
  }

  /** Ends a strand that has been paused, and returns its chain. */
  Chain finish(long now) {
    Chain chain = chainAt(now);
    finalChain = chain;
    unreadChild = null;
    Strand next = continuation;
    continuation = null;
    if (next != null && next.thread != null) {
      next.dependOn(this, now);
    }
    return chain;
  }

  final void addSamples(Trail samples) {
    samplesSinceBase = samplesSinceBase.plus(samples);
  }

  final long work(long now) {
    ThreadRun runner = thread;
    return runner == null ? 0 : runner.clock.read(workWatch, now);
  }

  /** Returns the longest chain that leads to where the strand is now. */
  final Chain chainAt(long now) {
    Chain known = finalChain;
    ThreadRun runner = thread;
    if (known != null || runner == null) {
      return known != null ? known : base;
    }
    Trail samples =
        runner.current() == this
            ? samplesSinceBase.plus(runner.pendingSamples())
            : samplesSinceBase;
    return extend(Math.max(0, work(now) - workInBase), samples);
  }

  /** Returns the base, followed by this strand's work since. */
  Chain extend(long work, Trail samples) {
    return base.then(work, samples);
  }

  Chain chainInProgram(long now) {
    return chainAt(now);
  }

  /** Makes the rest of this strand depend on {@code chain}. */
  void follow(Chain chain, long now) {
    if (thread != null) {
      thread.collectSamples();
    }
    base = chainAt(now).join(chain);
    workInBase = work(now);
    samplesSinceBase = Trail.EMPTY;
  }

  void followInProgram(Chain chain, long now) {
    follow(chain, now);
  }

  /** Makes the rest of this strand depend on what another has done so far. */
  final void dependOn(Strand source, long now) {
    if (source.region() == region()) {
      follow(source.chainAt(now), now);
    } else {
      followInProgram(source.chainInProgram(now), now);
    }
  }

  final void openGroup() {
    openGroups++;
  }

  /** Joins every task that this one has created since {@link #openGroup}. */
  final void closeGroup(long now) {
    openGroups = Math.max(0, openGroups - 1);
    for (Strand child = lastInGroup; child != null; child = child.earlierInGroup) {
      dependOn(child, now);
    }
    lastInGroup = null;
    unreadChild = null;
  }

  void openNested(Site site, long now) {
    overlapping++;
    change(Doing.NESTING, now);
  }

  /** Takes a region in as one step, whose work may exceed its length. */
  void closeNested(RunResult nested, long now) {
    follow(
        chainAt(now).then(nested.spanNanos(), nested.samplesOfSpan()).join(nested.awaitedOutside()),
        now);
    change(Doing.WORKING, now);
  }

  private long spent(long now) {
    return work(now) + Stopwatch.read(blockedWatch, now);
  }
}
