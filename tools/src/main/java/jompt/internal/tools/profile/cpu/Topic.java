package jompt.internal.tools.profile.cpu;

/** What a {@link Tally} counts, in nanoseconds unless it says otherwise. */
public enum Topic {
  /** The time that the samples cover. */
  ELAPSED,
  /** The collector's pauses. */
  PAUSES,
  /** Those pauses, times the threads that were working. */
  THREADS_PAUSED,
  /** CPU time, by pool or group. */
  CPU,
  /** The time in which threads could have run and had no core, by pool or group. */
  CORE_WAIT,
  /** The time in which threads seemed to work and were blocked in native code. */
  NATIVE_WAIT,
  /** The time over which the next two are known. It is read only while threads wait for cores. */
  PROCESS_ELAPSED,
  /** The CPU time of all the process's threads. */
  PROCESS_CPU,
  /** The time for which a control group's limit held the process back. */
  THROTTLED,
  /** CPU time while no other thread had anything to do, by thread and path. */
  RUNS_ALONE,
  /** All other CPU time that is no spinning, by path. */
  RUNS_IN_COMPANY,
  /** CPU time in a loop that waits for another thread, by path. */
  SPINS,
  /** How long the sampled CPU time would have taken with a core for each working thread. */
  WITH_ENOUGH_CORES,
  /** The time in which a thread of no pool waited for parallel work, or opened it, by thread. */
  COORDINATES,
  /** Sampled CPU time, by region. */
  REGION_CPU,
  /** The part of that which was spinning. */
  REGION_SPINS,
  /** The time in which a region's threads were blocked in any way. */
  REGION_BLOCKED,
  /**
   * CPU time under one monitor. The subject's label is the region, or empty, and its name the
   * monitor.
   */
  UNDER_MONITOR,
  /** The time in which the workers of a pool that is sized for the cores had a task. */
  POOL_BUSY,
  /** The part of that in which they slept or waited for I/O. */
  POOL_BLOCKED,
  /** Samples of that part, by pool and path. */
  BLOCKING_CALL,
  /** The waiting for a core of a barrier's parties, while it is in use. */
  PARTIES_CORE_WAIT,
  /** What a party did while others waited for it, by barrier and path. */
  LATE,
  /** What a party did while nobody waited. */
  ON_TIME,
  /** The time in which a thread waited for a task while only one worker had any, by pool. */
  AWAITS_SOLE_TASK,
  /** How often that thread was found to have gone on to another such task, by pool and path. */
  NEXT_SOLE_TASK
}
