package jompt.internal.tools.profile.sampling;

import jompt.ompt.ThreadState;

/** The thread states, merged into as many kinds as a reader can tell apart in a chart. */
public enum Activity {
  WORKING("working"),
  LOCK("waiting for a lock"),
  BARRIER("waiting at a barrier"),
  JOIN("waiting for tasks or threads"),
  SIGNAL("waiting for a signal"),
  SLEEP_OR_IO("sleeping or in I/O"),
  IDLE("idle");

  private final String label;

  Activity(String label) {
    this.label = label;
  }

  /** Returns the words for it. */
  public String label() {
    return label;
  }

  /** Returns the kind that a state belongs to. */
  public static Activity of(ThreadState state) {
    return switch (state) {
      case WORK_SERIAL, WORK_PARALLEL, OVERHEAD -> WORKING;
      case WAIT_LOCK, WAIT_CRITICAL, WAIT_ATOMIC, WAIT_ORDERED -> LOCK;
      case WAIT_BARRIER_EXPLICIT -> BARRIER;
      case WAIT_BARRIER_IMPLICIT_PARALLEL, WAIT_TASKWAIT, WAIT_TASKGROUP -> JOIN;
      case WAIT_CONDITION, WAIT_LATCH, WAIT_SEMAPHORE, WAIT_PARK -> SIGNAL;
      case WAIT_SLEEP, WAIT_IO -> SLEEP_OR_IO;
      case IDLE, UNDEFINED -> IDLE;
    };
  }
}
