package jompt.ompt.statistics;

import java.util.List;

/**
 * The locks of one name.
 *
 * @param name where they were created, or else first contended
 * @param waitTime of each contended attempt that has ended
 * @param waiters where that time was spent
 * @param holders whose holds it built up in, by where they released
 */
public record LockStatistics(
    String name, Histogram waitTime, List<SiteShare> waiters, List<SiteShare> holders) {}
