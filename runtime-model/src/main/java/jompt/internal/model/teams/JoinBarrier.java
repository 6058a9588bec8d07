package jompt.internal.model.teams;

import jompt.internal.model.counters.Clock;
import jompt.internal.model.threads.Member;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.model.threads.Wait;
import jompt.ompt.SyncKind;
import jompt.ompt.ThreadState;

/** A member between its region's tasks. Once the region has ended, a worker reads as idle here. */
public final class JoinBarrier extends Wait {
  final Member waiting;

  JoinBarrier(ThreadRecord thread, Member waiting) {
    super(
        thread,
        ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL,
        waiting.team,
        SyncKind.BARRIER_IMPLICIT_PARALLEL,
        false);
    this.waiting = waiting;
    waiting.reachedJoinBarrier = true;
    waiting.root = null;
  }

  /** Returns whether a worker rests here, with nothing beneath but its membership. */
  boolean isResting() {
    return waiting.index != 0 && waiting.depth == 1;
  }

  @Override
  public long changesAt() {
    return isResting() ? waiting.team.endedAt() : Clock.NEVER;
  }

  @Override
  public ThreadState laterState() {
    return ThreadState.IDLE;
  }

  @Override
  protected Object laterObject() {
    return thread.pool != null ? thread.pool : waiting.team;
  }
}
