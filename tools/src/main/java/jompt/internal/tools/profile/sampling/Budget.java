package jompt.internal.tools.profile.sampling;

import java.util.Arrays;

/**
 * Keeps some chore to a share of the elapsed time, however much one round of it turns out to cost.
 *
 * <p>A round is charged the least of the last few. One that took long because it ran cold, or lost
 * its core, cost the application nothing, and should not stop the sampling for a minute.
 */
final class Budget {
  private static final int COLD_ROUNDS = 2;

  private final double share;
  private final long maxSavings;
  private final long[] recentCosts = new long[5];
  private long rounds;
  private double savings;
  private long lastLook;

  /** Starts with {@code maxSavings} in hand, which lets a short run be looked at closely. */
  Budget(double share, long maxSavings, long now) {
    this.share = share;
    this.maxSavings = maxSavings;
    this.savings = (double) maxSavings;
    this.lastLook = now;
  }

  boolean allowsMore(long now) {
    savings = Math.min((double) maxSavings, savings + share * (now - lastLook));
    lastLook = now;
    return savings > 0;
  }

  void spend(long nanos) {
    recentCosts[(int) (rounds++ % recentCosts.length)] = nanos;
    savings -= rounds <= COLD_ROUNDS ? 0 : Arrays.stream(recentCosts).limit(rounds).min().orElse(0);
  }
}
