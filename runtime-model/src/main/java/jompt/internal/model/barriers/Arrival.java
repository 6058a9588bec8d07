package jompt.internal.model.barriers;

import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Cell;
import jompt.internal.model.counters.Layout;
import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.ThreadPart;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * One thread's latest arrival at one barrier, and its wait there while that only spins. Only that
 * thread writes it.
 */
@Contended
public final class Arrival implements ThreadPart {
  final BarrierRecord barrier;
  @Nullable Series stragglerSeries;

  /** Blame that this party has taken, and that is yet to be filed under a line. */
  long unfiledNanos;

  private final long threadId;
  private final String threadName;
  private int phase;
  private boolean deregistered;
  private long deferredAt;
  private @Nullable Cell cell;

  Arrival(BarrierRecord barrier, ThreadRecord thread) {
    this.barrier = barrier;
    this.threadId = thread.id;
    this.threadName = thread.name();
  }

  /** Notes an arrival and begins to spin, if nothing else needs doing. */
  @ForceInline
  public static @Nullable Arrival trySpin(ThreadRecord thread, Object barrier, int phase) {
    Arrival arrival = routine(thread, barrier);
    if (arrival == null || !thread.waitSampler.skips(thread.clock)) {
      return null;
    }
    arrival.update(phase, false);
    arrival.defer(thread);
    return arrival;
  }

  /** Notes an arrival that has ended its phase, if nothing else needs doing. */
  @ForceInline
  public static boolean tryComeLast(ThreadRecord thread, Object barrier, int phase) {
    Arrival arrival = routine(thread, barrier);
    Cell own = arrival == null ? null : arrival.cell;
    if (arrival == null || own == null) {
      return false;
    }
    arrival.update(phase, false);
    own.addInstant(Layout.TIME);
    own.counts[Layout.PHASES]++;
    return true;
  }

  /** Returns the thread's last arrival, if another like it needs no guarded hook. */
  @ForceInline
  private static @Nullable Arrival routine(ThreadRecord thread, Object barrier) {
    return thread.lastArrival instanceof Arrival last
            && !thread.busy
            && !thread.hidden
            && !thread.virtual
            && !thread.isInAnyWait()
            && !Barriers.needsTeam(thread)
            && last.barrier.object.refersTo(barrier)
            && !last.barrier.account.isOpen()
        ? last
        : null;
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

  @Override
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
