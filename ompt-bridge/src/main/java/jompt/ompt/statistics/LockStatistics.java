package jompt.ompt.statistics;

import java.util.List;

/**
 * The locks of one identity. A share's first frame is the application's.
 *
 * @param identity which they are
 * @param isMonitor whether they are entered by {@code synchronized}. The JVM has no hook for that,
 *     so the times are estimates from samples, and the count is of the waits that a sample met.
 * @param waiting how many threads wait for them now
 * @param waitTime of each contended attempt that has ended; for monitors, waits under way too
 * @param waiters where that time was spent
 * @param holders whose holds it built up in, by where they released
 */
public record LockStatistics(
    Identity identity,
    boolean isMonitor,
    int waiting,
    Histogram waitTime,
    List<SiteShare> waiters,
    List<SiteShare> holders) {
  /** Returns the identity's label. */
  public String name() {
    return identity.label();
  }

  LockStatistics minus(LockStatistics earlier) {
    return new LockStatistics(
        identity,
        isMonitor,
        waiting,
        waitTime.minus(earlier.waitTime),
        Shares.minus(waiters, earlier.waiters),
        Shares.minus(holders, earlier.holders));
  }
}
