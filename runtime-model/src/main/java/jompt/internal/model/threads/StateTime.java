package jompt.internal.model.threads;

import java.lang.invoke.VarHandle;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * Bills a thread's time to its states.
 *
 * <p>The clock is read only when the billed state changes. A wait that is not timed goes on being
 * billed as work, and afterwards {@link #rebill} moves its coarse time over.
 *
 * <p>The thread writes {@code since}, then {@code billed}, then its ledger. A reader goes the other
 * way round, so it may miss a stretch for a moment but never counts one twice.
 */
public final class StateTime {
  private final ThreadRecord thread;
  private @Nullable Series group;
  private @Nullable Cell cell;
  private Scope billed;
  private long since;

  /** How much of the time billed as work {@link #rebill} may still move. */
  private long movable;

  private volatile boolean dormant;

  StateTime(ThreadRecord thread, Scope root, long now) {
    this.thread = thread;
    this.billed = root;
    this.since = now;
  }

  /** Returns the thread's group; a hidden thread has none. */
  public @Nullable Series group() {
    return group;
  }

  /** Returns when the clock was last read. */
  public long since() {
    return since;
  }

  /**
   * Returns whether this is a virtual thread that has been started but has not had a carrier yet.
   */
  public boolean isDormant() {
    return dormant;
  }

  /** Bills nothing until {@link #wake}. Call it before the thread starts. */
  public void sleepUntilFirstRun() {
    dormant = true;
  }

  public void wake() {
    if (dormant) {
      since = thread.clock.now();
      dormant = false;
    }
  }

  /** Leaves the billing to a {@link Sleeper}. */
  void handOver() {
    group = null;
  }

  /** Goes on from where a {@link Sleeper} left off. */
  void restore(Series own, Wait wait, long start) {
    group = own;
    billed = wait;
    since = start;
  }

  void regroup(@Nullable Series next) {
    if (group != null && thread.begun) {
      settle();
    }
    group = next;
    cell = null;
  }

  /** Starts billing the thread's new top scope, if that makes a difference. */
  public void follow(Scope top) {
    Scope next =
        top instanceof Wait wait && !wait.isTimed() && top.parent != null ? top.parent : top;
    if (next != billed
        && (next.state != billed.state || next instanceof Wait || billed instanceof Wait)) {
      switchTo(next);
    }
  }

  /** Brings the ledger up to date. */
  void settle() {
    wake();
    switchTo(billed);
  }

  @DontInline
  private void switchTo(Scope next) {
    Scope prior = billed;
    long start = since;
    long now = Math.max(start, thread.clock.now());
    since = now;
    VarHandle.releaseFence();
    billed = next;
    VarHandle.releaseFence();
    if (prior instanceof Wait wait) {
      wait.addTime(now - start);
    } else {
      movable += now - start;
    }
    if (group != null) {
      bill(countsOf(group), prior, start, now);
    }
  }

  private long[] countsOf(Series own) {
    // A virtual thread may be on another carrier each time.
    if (cell == null || thread.virtual) {
      cell = thread.ledger().cell(own);
    }
    return cell.counts;
  }

  /** Moves time that has been billed as work to a wait state. */
  @DontInline
  public void rebill(ThreadState state, long nanos) {
    switchTo(billed);
    long moved = billed instanceof Wait ? 0 : Math.min(nanos, movable);
    movable -= moved;
    if (group != null) {
      long[] counts = countsOf(group);
      counts[Layout.timeIn(billed.state)] -= moved;
      VarHandle.releaseFence();
      counts[Layout.timeIn(state)] += moved;
    }
  }

  /** Adds the stretch under way to a group's counts. Any thread may call it. */
  public void addUnderWay(long[] counts, long now) {
    Scope top = thread.top();
    Scope scope = billed;
    VarHandle.acquireFence();
    long start = since;
    long end = now;
    if (top instanceof Wait wait
        && !wait.isTimed()
        && thread.clock.isLongAgo(wait.untimedSince())) {
      end = Math.max(start, wait.untimedSince());
      counts[Layout.timeIn(wait.state)] += Math.max(0, now - end);
    }
    if (end > start) {
      bill(counts, scope, start, end);
    }
  }

  private static void bill(long[] counts, Scope scope, long start, long end) {
    long change = end;
    if (scope instanceof Wait wait && wait.changesAt() < end) {
      change = Math.max(start, wait.changesAt());
      counts[Layout.timeIn(wait.laterState())] += end - change;
    }
    counts[Layout.timeIn(scope.state)] += change - start;
  }
}
