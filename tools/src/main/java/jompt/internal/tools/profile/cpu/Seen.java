package jompt.internal.tools.profile.cpu;

import jompt.ompt.OmptThread;
import jompt.ompt.ThreadSnapshot;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Identity;

/** One platform thread in one round. */
record Seen(ThreadSnapshot snapshot, ThreadAccount account, Identity group) {
  OmptThread thread() {
    return snapshot.thread();
  }

  ThreadState state() {
    return snapshot.state();
  }

  /** Returns whether it runs, or would if it had a core. */
  boolean wantsCpu() {
    return state().isWork() && !account.isBlocked && !account.hasStopped();
  }

  boolean sleepsOrDoesIo() {
    return state() == ThreadState.WAIT_IO
        || state() == ThreadState.WAIT_SLEEP
        || (state().isWork() && account.isBlocked);
  }

  boolean waitsForLock() {
    return state() == ThreadState.WAIT_LOCK || waitsForMonitor();
  }

  boolean waitsForMonitor() {
    return state() == ThreadState.WAIT_CRITICAL || state() == ThreadState.WAIT_ATOMIC;
  }

  boolean waitsAtBarrier() {
    return state() == ThreadState.WAIT_BARRIER_EXPLICIT;
  }

  boolean waitsForTasks() {
    return state() == ThreadState.WAIT_TASKWAIT
        || state() == ThreadState.WAIT_TASKGROUP
        || state() == ThreadState.WAIT_LATCH
        || state() == ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL;
  }

  /** A worker that rests between the tasks of a region is in its join barrier. */
  boolean hasNoTask() {
    return state() == ThreadState.IDLE
        || (thread().pool() != null && state() == ThreadState.WAIT_BARRIER_IMPLICIT_PARALLEL);
  }

  /** Returns what tells this thread from others, without its name. */
  Identity self() {
    return thread().pool() == null ? Identity.named(Long.toString(thread().id())) : Tally.NOTHING;
  }
}
