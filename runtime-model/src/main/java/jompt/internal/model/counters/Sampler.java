package jompt.internal.model.counters;

import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;

/**
 * Decides which of one thread's events are timed: all of them while they are sparse, and about one
 * in 50 microseconds while they are dense. The gaps are random, so they cannot fall into step with
 * the application.
 */
@Contended
public final class Sampler {
  /** Times every event and keeps no state, so that threads can share it. */
  public static final Sampler ALWAYS = new Sampler(false).timeAll();

  // With four times these, the total of queue time came out 3.5% too low, where it is now 1%.
  private static final long DENSE_NANOS = 25_000;
  private static final long SPARSE_NANOS = 100_000;
  private static final int TIMED_BEFORE_SKIPPING = 256;
  private static final int INTERVALS_IN_MEAN = 16;
  private static final int MAX_STRIDE = 4096;

  private final boolean needsQuickTicks;
  private boolean timesAll;
  private int skipsLeft;
  private long seenTick;
  private int stride = 1;
  private int denseSamples;
  private long lastSample;

  /**
   * Of the last few samples. A stride that followed each interval would be longer at the end of a
   * burst than at its start, and the tasks that queue longest would then count for too many.
   */
  private long meanInterval;

  private Sampler(boolean needsQuickTicks) {
    this.needsQuickTicks = needsQuickTicks;
  }

  /** Only the coarse clock shows that a skipped task was long, so it must tick quickly. */
  public static Sampler ofTasks() {
    return new Sampler(true);
  }

  /**
   * A long wait blocks, and is timed from then on. Quick ticks would only take a core from threads
   * that spin, and make them block.
   */
  public static Sampler ofWaits() {
    return new Sampler(false);
  }

  /** Makes it time every event. Call it before the first. */
  public Sampler timeAll() {
    timesAll = true;
    return this;
  }

  /** Returns true if this event is not to be timed. Otherwise call {@link #timed}. */
  public boolean skips(Clock clock) {
    return seenTick == clock.coarse() && skipsWithinTick();
  }

  /** Like {@link #skips}, for a caller that knows that the last event was in this tick. */
  @ForceInline
  public boolean skipsWithinTick() {
    if (skipsLeft <= 0) {
      return false;
    }
    skipsLeft--;
    return true;
  }

  /** Notes that an event is timed, and chooses how many to skip next. */
  @DontInline
  public void timed(Clock clock, long now) {
    if (timesAll) {
      return;
    }
    long interval = now - lastSample;
    lastSample = now;
    seenTick = clock.coarse();
    meanInterval += (interval - meanInterval) / INTERVALS_IN_MEAN;
    if (interval > 2 * Clock.LONG_NANOS) {
      stride = 1;
      denseSamples = 0;
      meanInterval = 0;
    } else if (meanInterval > SPARSE_NANOS && stride > 1) {
      stride /= 2;
      meanInterval /= 2;
    } else if (meanInterval < DENSE_NANOS && denseSamples < TIMED_BEFORE_SKIPPING) {
      denseSamples++;
    } else if (meanInterval < DENSE_NANOS && stride < MAX_STRIDE) {
      stride *= 2;
      meanInterval *= 2;
    }
    if (stride > 1 && needsQuickTicks && !clock.wantQuickTicks()) {
      stride = 1;
    }
    int random = (int) ((now * 0x9E3779B97F4A7C15L) >>> 40);
    skipsLeft = stride == 1 ? 0 : stride / 2 + (random & (stride - 1));
  }
}
