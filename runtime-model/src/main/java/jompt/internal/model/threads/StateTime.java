package jompt.internal.model.threads;

import java.lang.invoke.VarHandle;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.waits.Wait;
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
  private Scope billed;
  private long lastReading;

  /** Up to when time has been billed. After {@link #rebill} that may lie in the future. */
  private long since;

  private volatile boolean dormant;

  StateTime(ThreadRecord thread, Scope root, long now) {
    this.thread = thread;
    this.billed = root;
    this.since = now;
    this.lastReading = now;
  }

  /** Returns the thread's group; a hidden thread has none. */
  public @Nullable Series group() {
    return group;
  }

  /** Returns when the clock was last read. */
  public long since() {
    return lastReading;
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
      lastReading = thread.clock.now();
      since = lastReading;
      dormant = false;
    }
  }

  void regroup(@Nullable Series next) {
    if (group != null && thread.begun) {
      settle();
    }
    group = next;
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
    long reading = thread.clock.now();
    long now = Math.max(start, reading);
    since = now;
    VarHandle.releaseFence();
    billed = next;
    VarHandle.releaseFence();
    if (prior instanceof Wait wait) {
      wait.addTime(reading - lastReading);
    }
    lastReading = reading;
    if (group != null) {
      bill(thread.ledger().cell(group).counts, prior, start, now);
    }
  }

  /** Moves time that has been billed as work to a wait state. */
  public void rebill(ThreadState state, long nanos) {
    since += nanos;
    VarHandle.releaseFence();
    if (group != null) {
      thread.ledger().cell(group).counts[Layout.timeIn(state)] += nanos;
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
