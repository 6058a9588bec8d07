package jompt.internal.model.barriers;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.waits.Wait;

import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * One thread's latest arrival at one barrier, and its wait there while that only spins. Only that
 * thread writes it.
 */
public final class Arrival {
  final BarrierRecord barrier;
  @Nullable Series stragglerSeries;

  private final long threadId;
  private final String threadName;
  private int phase;
  private boolean deregistered;
  private long deferredAt;
  private @Nullable Cell cell;

  Arrival(BarrierRecord barrier, ThreadRecord thread) {
    this.barrier = barrier;
    this.threadId = thread.id;
    String name = thread.thread.getName();
    this.threadName = name.isEmpty() ? thread.group() : name;
  }

  /**
   * Returns the thread's last arrival, if that was at this barrier and nobody is blocked there. It
   * may then try the shortcuts below, outside any hook.
   */
  @ForceInline
  public static @Nullable Arrival repeated(ThreadRecord thread, Object barrier) {
    Arrival last = thread.lastArrival;
    return last != null
            && !thread.busy
            && !thread.hidden
            && !thread.virtual
            && last.barrier.object.refersTo(barrier)
            && !last.barrier.account.isOpen()
        ? last
        : null;
  }

  /** Arrives and begins to spin, if the thread is in the team and this wait is not to be timed. */
  @ForceInline
  public boolean trySpin(ThreadRecord thread, int arrivedIn) {
    if (arrivedIn < 0
        || thread.top instanceof Wait
        || thread.polling
        || thread.spinning
        || Barriers.needsTeam(thread)
        || !thread.waitSampler.skips(thread.clock)) {
      return false;
    }
    update(arrivedIn, false);
    defer(thread);
    return true;
  }

  /** Ends a spin that has lasted no tick. */
  @ForceInline
  public boolean tryEndSpin(ThreadRecord thread) {
    Cell own = cell;
    if (own == null || !thread.spinning || deferredAt != thread.clock.coarse()) {
      return false;
    }
    thread.spinning = false;
    own.counts[own.usualBucket(Layout.TIME)]++;
    return true;
  }

  /** Counts a phase that this thread has ended, at a barrier that numbers its own. */
  @ForceInline
  public boolean tryCountPhase() {
    Cell own = cell;
    if (own != null) {
      own.counts[Layout.PHASES]++;
    }
    return own != null;
  }

  void update(int arrivedIn, boolean deregisters) {
    phase = arrivedIn;
    deregistered = deregisters;
  }

  /** Returns the thread's counters for the barrier. */
  Cell cell(ThreadRecord thread) {
    if (cell == null || thread.virtual) {
      cell = thread.ledger().cell(barrier.series);
    }
    return cell;
  }

  void defer(ThreadRecord thread) {
    deferredAt = thread.clock.coarse();
    thread.spinning = true;
  }

  /** Gives the spinning its scope. */
  public void openWait(ThreadRecord thread) {
    Barriers.await(thread, barrier, phase, true);
  }

  /** Ends the wait, whether or not it has got a scope. */
  void endWait(ThreadRecord thread) {
    if (!thread.spinning) {
      if (thread.top instanceof BarrierWait wait) {
        wait.finish();
      }
      return;
    }
    thread.spinning = false;
    long nanos = thread.clock.coarse() - deferredAt;
    if (nanos > 0) {
      thread.time.rebill(ThreadState.WAIT_BARRIER_EXPLICIT, nanos);
    }
    if (thread.model.counts) {
      Cell own = cell(thread);
      long length = nanos > 0 && thread.clock.isLongAgo(deferredAt) ? nanos : 0;
      own.addCoarse(Layout.TIME, length);
      own.addChance(Layout.TIME, nanos - length);
    }
  }

  public long threadId() {
    return threadId;
  }

  public String threadName() {
    return threadName;
  }

  /** Returns the phase that the thread last arrived in. */
  public int phase() {
    return phase;
  }

  public boolean deregistered() {
    return deregistered;
  }
}
