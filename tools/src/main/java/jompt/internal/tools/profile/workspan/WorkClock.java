package jompt.internal.tools.profile.workspan;

import java.lang.invoke.VarHandle;
import jompt.internal.tools.profile.cpu.CpuClocks;

/**
 * The work that one thread has done, in nanoseconds: its CPU time.
 *
 * <p>Reading that costs a system call, so it is read only if the last reading is {@link
 * #READING_NANOS} old. In between, elapsed time stands in, and the clock then waits until the CPU
 * time has caught up. So long laps are exact, and short ones are right in sum. A virtual thread has
 * no CPU time, and its clock is the wall's. The thread itself advances the clock, and any may read
 * it.
 */
final class WorkClock {
  static final long READING_NANOS = 50_000;

  private final CpuClocks cpu;
  private final long threadId;
  private long cpuAtZero;
  private long wallAtZero;
  private long lastReading;
  private long latest;
  private boolean hasAdvanced;
  private boolean isElapsedTime;
  private volatile boolean held;

  /** Starts a clock at the CPU time {@code cpuAtZero}. */
  WorkClock(CpuClocks cpu, long threadId, long cpuAtZero, long now) {
    this.cpu = cpu;
    this.threadId = threadId;
    this.cpuAtZero = Math.max(0, cpuAtZero);
    wallAtZero = now;
    lastReading = now - READING_NANOS;
  }

  boolean isElapsedTime() {
    return isElapsedTime;
  }

  boolean isHeld() {
    return held;
  }

  /** Keeps the clock at zero until it is released. It then counts from the last {@link #reset}. */
  void hold() {
    held = true;
  }

  void reset() {
    long reading = cpu.of(threadId);
    if (held) {
      cpuAtZero = Math.max(0, reading);
    }
  }

  /** Leaves out the elapsed time so far, in which a virtual thread only waited for a carrier. */
  void skipTo(long now) {
    wallAtZero = now;
  }

  void release() {
    held = false;
  }

  /** Moves on to {@code now}. The agent's thread stands in for one that is alive at exit. */
  void advance(long now, boolean onOwnThread) {
    if (held) {
      wallAtZero = now;
      return;
    }
    if (now - lastReading >= READING_NANOS) {
      long reading = onOwnThread ? cpu.ofCurrentThread() : cpu.of(threadId);
      isElapsedTime = reading == CpuClocks.UNKNOWN;
      if (!isElapsedTime) {
        wallAtZero = now - (reading - cpuAtZero);
      }
      hasAdvanced = true;
      VarHandle.releaseFence();
      lastReading = now;
    }
    latest = Math.max(latest, now - wallAtZero);
  }

  long at(long now) {
    if (held) {
      return 0;
    }
    long reading = now - lastReading < READING_NANOS ? CpuClocks.UNKNOWN : cpu.of(threadId);
    VarHandle.acquireFence();
    if (reading != CpuClocks.UNKNOWN) {
      return Math.max(latest, reading - cpuAtZero);
    }
    // Before its first event nothing else is known: the thread may not even have started.
    return hasAdvanced ? Math.max(latest, now - wallAtZero) : 0;
  }

  /** Reads a {@link Stopwatch} that runs on this clock. */
  long read(long watch, long now) {
    return Stopwatch.read(watch, Stopwatch.isRunning(watch) ? at(now) : 0);
  }
}
