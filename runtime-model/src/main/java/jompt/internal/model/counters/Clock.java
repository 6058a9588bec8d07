package jompt.internal.model.counters;

import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.ForceInline;

/**
 * The precise clock, and a coarse one that costs a field read.
 *
 * <p>The agent's thread advances the coarse clock: quickly while some thread samples tasks, slowly
 * otherwise. An event that was not timed is charged the coarse time that passed during it. That is
 * nothing for most and a whole tick for a few, which is right on average and never exceeds the wall
 * time. An event of two ticks or more cannot be missed.
 */
@Contended
public class Clock {
  /** The time between quick ticks. */
  public static final long TICK_NANOS = 4_000_000;

  /** An untimed event at least this long is filed by its coarse duration. */
  public static final long LONG_NANOS = TICK_NANOS * 3 / 2;

  /** A time that never comes. */
  public static final long NEVER = Long.MAX_VALUE;

  private final long origin = System.nanoTime();
  private volatile long coarse;
  private volatile long beforeLastTick;
  private volatile boolean quick;
  private volatile boolean quickWanted;

  /** Returns the nanoseconds since the agent started. */
  public long now() {
    return System.nanoTime() - origin;
  }

  /** Returns {@link #now} as of the last tick. */
  @ForceInline
  public final long coarse() {
    return coarse;
  }

  /** Advances the coarse clock. */
  public final void tick() {
    beforeLastTick = coarse;
    coarse = now();
  }

  /** Returns whether a whole tick has passed since a reading of the coarse clock. */
  public final boolean isLongAgo(long coarseTime) {
    return coarseTime < beforeLastTick;
  }

  /** Asks for quick ticks, and returns whether they have begun. */
  final boolean wantQuickTicks() {
    if (!quickWanted) {
      quickWanted = true;
    }
    return quick;
  }

  /** Starts quick ticks if anyone has asked for them, and returns whether ticks are quick. */
  public final boolean startQuickTicksIfWanted() {
    if (quickWanted && !quick) {
      quick = true;
    }
    return quick;
  }

  /** Stops quick ticks unless someone has asked for them since the last call. */
  public final void stopQuickTicksIfUnwanted() {
    quick = quickWanted;
    quickWanted = false;
  }
}
