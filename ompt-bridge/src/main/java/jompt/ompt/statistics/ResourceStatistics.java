package jompt.ompt.statistics;

import java.util.List;
import java.util.OptionalLong;

/**
 * The resources of one identity and kind: things with a fixed number of units that threads take and
 * give back, such as a {@code Semaphore} or a pool of connections.
 *
 * @param identity which they are
 * @param kind "semaphore", or what an integration calls them
 * @param capacity how many units they have; empty if there is no limit or it is not known
 * @param inUse how many are taken now; empty if that is not known
 * @param waiting how many threads wait for one now
 * @param waitTime of each attempt that had to wait, and has ended
 * @param waiters where that time was spent
 * @param holders the waiting, that under way included, shared among those who held a unit
 *     meanwhile, by where the application took the unit
 */
public record ResourceStatistics(
    Identity identity,
    String kind,
    OptionalLong capacity,
    OptionalLong inUse,
    int waiting,
    Histogram waitTime,
    List<SiteShare> waiters,
    List<SiteShare> holders) {
  ResourceStatistics minus(ResourceStatistics earlier) {
    return new ResourceStatistics(
        identity,
        kind,
        capacity,
        inUse,
        waiting,
        waitTime.minus(earlier.waitTime),
        Shares.minus(waiters, earlier.waiters),
        Shares.minus(holders, earlier.holders));
  }
}
