package jompt.internal.tools.diagnosis.rounds;

import java.util.OptionalLong;
import java.util.Set;

/** Says when a glance or an inspection is worth its cost. */
final class Stalls {
  private static final long MIN_NANOS_BETWEEN_REPEATS = 1_000_000_000L;

  /**
   * Rest as a multiple of an inspection's cost: before a look at news, and before a mere repeat.
   */
  private static final int REST_BEFORE_NEWS = 20;

  private static final int REST_BEFORE_REPEAT = 500;

  /** The checks of pools need a few seconds to see that one rests, however short the stall. */
  private static final long MIN_NANOS_OF_GLANCES = 10_000_000_000L;

  private final long repeatNanos;
  private Set<Long> whenInspected = Set.of();
  private long inspectedAt;
  private long cost;
  private long lastCost;
  private boolean hasInspected;
  private long glancedAt;
  private boolean hasSuspects = true;

  /**
   * When the inspection before the latest ended, if the latest is conclusive: it came a stall
   * later, so that all had lasted, and left nothing to be seen again.
   */
  private OptionalLong conclusiveSince = OptionalLong.empty();

  /** Whether nothing has moved since then. */
  private boolean isVerdictFinal;

  /** The first repeats come soon: a wait that only an inspection sees has lasted by then. */
  private int restBeforeRepeat = REST_BEFORE_NEWS;

  Stalls(long stallNanos) {
    this.repeatNanos = Math.max(stallNanos, MIN_NANOS_BETWEEN_REPEATS);
  }

  /** Takes for how long nothing has moved, and returns whether a glance could show anything new. */
  boolean callsForGlance(long unchangedNanos, long now) {
    isVerdictFinal =
        conclusiveSince.isPresent() && unchangedNanos >= now - conclusiveSince.getAsLong();
    long unchangedAtGlance = unchangedNanos - (now - glancedAt);
    return (hasSuspects && !isVerdictFinal)
        || unchangedAtGlance < Math.max(2 * repeatNanos, MIN_NANOS_OF_GLANCES);
  }

  /**
   * What has lasted is looked into at once, and again for as long as anything moves, because its
   * cause can change while the waiter sleeps: an owner may end, or a task fail.
   */
  boolean callsForInspection(Set<Long> lasting, boolean hasHangs, long now) {
    glancedAt = now;
    hasSuspects = hasHangs || !lasting.isEmpty();
    if (!hasInspected) {
      return hasSuspects;
    }
    boolean hasNews =
        !whenInspected.containsAll(lasting) || (hasHangs && !lasting.containsAll(whenInspected));
    if (hasNews) {
      reopen();
    }
    long rested = now - inspectedAt;
    return (hasNews && rested >= REST_BEFORE_NEWS * cost)
        || (hasSuspects
            && !isVerdictFinal
            && rested >= Math.max(repeatNanos, restBeforeRepeat * cost));
  }

  void inspected(Set<Long> lasting, long now, long costNanos) {
    restBeforeRepeat =
        whenInspected.containsAll(lasting)
            ? Math.min(REST_BEFORE_REPEAT, 4 * restBeforeRepeat)
            : REST_BEFORE_NEWS;
    conclusiveSince =
        hasInspected && now - inspectedAt >= repeatNanos
            ? OptionalLong.of(inspectedAt)
            : OptionalLong.empty();
    whenInspected = lasting;
    inspectedAt = now;
    // The lesser of two, so that class loading does not pass for the cost.
    cost = Math.min(costNanos, lastCost);
    lastCost = costNanos;
    hasInspected = true;
  }

  /** Notes that the latest inspection is not the last word, even if nothing moves. */
  void reopen() {
    conclusiveSince = OptionalLong.empty();
    isVerdictFinal = false;
    hasSuspects = true;
  }
}
