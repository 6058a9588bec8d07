package jompt.ompt;

import jompt.internal.bridge.HeapBudget;

/**
 * What jompt spends heap on, each with its share of the one budget: 5% of the maximum heap, or 16
 * MB if that is more, and down to a quarter of that while the heap is nearly full.
 */
@Experimental
public enum MemoryUse {
  /** Classes' constants and tables of a fixed size. */
  FIXED(15),
  /** The records and counters of threads. */
  THREADS(40),
  /** The records of locks, barriers, futures and pools. */
  OBJECTS(7),
  /** The records of queued tasks. */
  TASKS(8),
  /** One look at who waits for what, with its stacks. */
  INSPECTION(8),
  /** Failures and findings. */
  FINDINGS(4),
  /** The history, with its stacks. */
  HISTORY(11),
  /** What is on its way out: a scrape, a report, the queues of the event log and the trace. */
  OUTPUT(7);

  private final int percent;

  MemoryUse(int percent) {
    this.percent = percent;
  }

  /** Returns how many bytes this use may take now. It needs no agent, and is safe in a callback. */
  public long bytes() {
    return HeapBudget.bytes() / 100 * percent;
  }
}
