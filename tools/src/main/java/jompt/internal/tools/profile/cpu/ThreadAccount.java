package jompt.internal.tools.profile.cpu;

import jompt.ompt.statistics.Identity;
import org.jspecify.annotations.Nullable;

/** What the sampler remembers of one platform thread from round to round. */
final class ThreadAccount {
  /** A scheduler leaves no thread waiting for this long, so one that has not run is blocked. */
  private static final long MAX_CORE_WAIT_NANOS = 1_500_000_000;

  long lastRound;

  /** The CPU time since its last stack. */
  long unsampledCpu;

  /** The waiting for a core that this round has found. */
  long coreWait;

  /** Whether its last stack ended in a native method that may block. */
  boolean lastStackBlocks;

  /** Whether its last stack ended in a native method that only computes. */
  boolean lastStackComputes;

  /** Whether it seems to work, but is blocked in native code or in the JVM. */
  boolean isBlocked;

  /** The barrier at which it last waited, and when. */
  @Nullable Identity barrier;

  long atBarrier;

  private long cpu = CpuClocks.UNKNOWN;
  private long timeWithoutCpu;

  boolean isNew() {
    return cpu == CpuClocks.UNKNOWN;
  }

  /** Takes a reading of its clock, and returns the time since the last. */
  long used(long reading) {
    long used = isNew() ? 0 : Math.max(0, reading - cpu);
    cpu = reading;
    unsampledCpu += used;
    return used;
  }

  /**
   * Returns the waiting for a core that is now certain. The JVM calls some blocked threads
   * runnable, so a time without CPU counts only once the thread has run again.
   */
  long certainCoreWait(long stalled, long used) {
    timeWithoutCpu += stalled;
    if (used == 0) {
      return 0;
    }
    long certain = timeWithoutCpu - stalled < MAX_CORE_WAIT_NANOS ? timeWithoutCpu : 0;
    timeWithoutCpu = 0;
    return certain;
  }

  boolean hasStopped() {
    return timeWithoutCpu >= MAX_CORE_WAIT_NANOS;
  }
}
