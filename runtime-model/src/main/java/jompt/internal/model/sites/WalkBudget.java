package jompt.internal.model.sites;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * The one budget for the stack walks that hooks make unasked. A walk takes some tens of
 * microseconds if it is not one of the {@link KnownWalks}, so in the default mode all of them
 * together take about half a percent of one core at most. Each purpose has its own part, so that a
 * flood of one kind starves no other.
 */
public final class WalkBudget {
  /** What a walk is for, with how many it may make at once, and then in each second. */
  public enum Purpose {
    /** Naming a pool, a class of tasks or a contended lock, which happens once for each. */
    NAME(4096, 20),
    /** Where a lock, a barrier or a short-lived pool is created. */
    CREATION(4096, 40),

    /** Who holds a lock, and who comes late to a barrier. */
    BLAME(2048, 40),
    /** Who waits for a lock or a resource. */
    WAITER(512, 20),
    /** Who takes a unit of a resource, on a thread that seldom does. */
    TAKER(512, 30),
    /** A sample of events too dense to walk for each: regions, takings, the JDK's tasks. */
    SAMPLE(1024, 20),
    /** A hold or a region that has lasted too long to be left to a sample. */
    LONG_EVENT(512, 30),

    /** Who submits a task through a library. Only a profile, or a tool that wants sites, asks. */
    SUBMITTER(4096, 2000);

    private final int atOnce;
    private final int perSecond;

    Purpose(int atOnce, int perSecond) {
      this.atOnce = atOnce;
      this.perSecond = perSecond;
    }

    /** Returns whether its events can come by the million, so that even a profile rations them. */
    private boolean floods() {
      return this == CREATION || this == SAMPLE || this == SUBMITTER;
    }
  }

  private static final Purpose[] PURPOSES = Purpose.values();
  private static final long SECOND_NANOS = 1_000_000_000;

  private final AtomicIntegerArray left = new AtomicIntegerArray(PURPOSES.length);
  private boolean isLifted;
  private long lastRefill;

  @SuppressWarnings("EnumOrdinal") // An array stands in for an EnumMap, which would lock.
  public WalkBudget() {
    for (Purpose purpose : PURPOSES) {
      left.set(purpose.ordinal(), purpose.atOnce);
    }
  }

  /** Allows every walk but those for events that flood. Call it before any hook runs. */
  public void lift() {
    isLifted = true;
  }

  /** Returns whether a walk may be made now, and counts it if so. A refusal writes nothing. */
  @SuppressWarnings("EnumOrdinal")
  public boolean allows(Purpose purpose) {
    return (isLifted && !purpose.floods())
        || (left.get(purpose.ordinal()) > 0 && left.decrementAndGet(purpose.ordinal()) >= 0);
  }

  /** Grants what has been earned since the last call. Only the agent's thread calls it. */
  @SuppressWarnings("EnumOrdinal")
  public void refill(long now) {
    for (Purpose purpose : PURPOSES) {
      long interval = SECOND_NANOS / purpose.perSecond;
      long earned =
          Math.min(
              now / interval - lastRefill / interval, purpose.atOnce - left.get(purpose.ordinal()));
      if (earned > 0) {
        left.addAndGet(purpose.ordinal(), (int) earned);
      }
    }
    lastRefill = now;
  }
}
