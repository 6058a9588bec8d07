package jompt.internal.tools.profile.sampling;

/**
 * Keeps some chore to a share of the elapsed time, however much one round of it turns out to cost.
 */
final class Budget {
  private final double share;
  private final long maxSavings;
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
    savings -= nanos;
  }
}
