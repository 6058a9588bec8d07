package jompt.internal.model.barriers;

import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.Endpoint;
import jompt.ompt.SyncKind;
import jompt.ompt.ThreadState;
import jompt.ompt.WorkKind;

/** A thread that waits for a phase to end. */
public final class BarrierWait extends Wait {
  /** Whether this thread has run the barrier's action. */
  boolean ranAction;

  public final BarrierRecord barrier;

  private final int phase;
  private final boolean isParty;
  private boolean entered;

  BarrierWait(ThreadRecord thread, BarrierRecord barrier, int phase, boolean isParty) {
    super(
        thread,
        ThreadState.WAIT_BARRIER_EXPLICIT,
        barrier.object,
        SyncKind.BARRIER_EXPLICIT,
        false);
    this.barrier = barrier;
    this.phase = phase;
    this.isParty = isParty;
  }

  @Override
  public void blocks() {
    super.blocks();
    if (!entered && thread.model.counts && barrier.phase() == phase) {
      entered = true;
      barrier.account.enter(phase, thread.time.since());
    }
  }

  /** Ends the wait, after the empty {@code single} of a party that did not run the action. */
  public void finish() {
    if (thread.model.tracksTasks
        && thread.top == this
        && isParty
        && barrier.hasAction
        && !ranAction
        && barrier.phase() != phase) {
      thread.callbacks.work(thread, WorkKind.SINGLE_OTHER, Endpoint.BEGIN, liveRegion(), task, 0);
      thread.callbacks.work(thread, WorkKind.SINGLE_OTHER, Endpoint.END, liveRegion(), task, 0);
    }
    close();
  }

  @Override
  protected void end() {
    if (entered && barrier.phase() == phase) {
      barrier.account.leave(phase, thread.time.since());
    }
    if (thread.model.counts) {
      addTo(barrier.series);
    }
    super.end();
  }
}
