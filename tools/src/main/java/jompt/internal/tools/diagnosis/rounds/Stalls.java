package jompt.internal.tools.diagnosis.rounds;

import java.util.Set;

/** Says, from one glance to the next, when an inspection is worth its cost. */
final class Stalls {
  private static final long MIN_NANOS_BETWEEN_REPEATS = 1_000_000_000L;

  /**
   * Rest as a multiple of an inspection's cost: before a look at news, and before a mere repeat.
   */
  private static final int REST_BEFORE_NEWS = 20;

  private static final int REST_BEFORE_REPEAT = 500;

  private final long repeatNanos;
  private Set<Long> whenInspected = Set.of();
  private long inspectedAt;
  private long cost;
  private long lastCost;
  private boolean hasInspected;

  /** The first repeats come soon: a wait that only an inspection sees has lasted by then. */
  private int restBeforeRepeat = REST_BEFORE_NEWS;

  Stalls(long stallNanos) {
    this.repeatNanos = Math.max(stallNanos, MIN_NANOS_BETWEEN_REPEATS);
  }

  /**
   * What has lasted is looked into at once, and then again and again, because its cause can change
   * while the waiter sleeps: an owner may end, or a task fail.
   */
  boolean callsForInspection(Set<Long> lasting, boolean hasHangs, long now) {
    if (!hasInspected) {
      return hasHangs || !lasting.isEmpty();
    }
    boolean hasNews =
        !whenInspected.containsAll(lasting) || (hasHangs && !lasting.containsAll(whenInspected));
    long rested = now - inspectedAt;
    return (hasNews && rested >= REST_BEFORE_NEWS * cost)
        || ((hasHangs || !lasting.isEmpty())
            && rested >= Math.max(repeatNanos, restBeforeRepeat * cost));
  }

  void inspected(Set<Long> lasting, long now, long costNanos) {
    restBeforeRepeat =
        whenInspected.containsAll(lasting)
            ? Math.min(REST_BEFORE_REPEAT, 4 * restBeforeRepeat)
            : REST_BEFORE_NEWS;
    whenInspected = lasting;
    inspectedAt = now;
    // The lesser of two, so that class loading does not pass for the cost.
    cost = Math.min(costNanos, lastCost);
    lastCost = costNanos;
    hasInspected = true;
  }
}
