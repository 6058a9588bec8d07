package jompt.ompt.waits;

import java.util.List;
import jompt.ompt.Site;

/**
 * A resource with a fixed number of units, at which threads wait.
 *
 * @param resource the resource
 * @param capacity how many units it has, or -1 if that is not known
 * @param progress changes whenever a unit is taken or comes back. It is 0 if that is not known.
 * @param stillNanos for how long the inspector has seen waiters and no progress
 * @param waiters ids of the {@link ThreadView}s that wait there
 * @param takers who took the units that are out, as far as the agent saw it
 */
public record ResourceView(
    Awaited resource,
    long capacity,
    long progress,
    long stillNanos,
    List<Long> waiters,
    List<Taker> takers) {
  /**
   * The taking of one unit.
   *
   * @param threadId the JVM's id of the thread that took it
   * @param name the name of that thread
   * @param frames where it did, from the application's frame on outwards; none if that is not known
   */
  public record Taker(long threadId, String name, List<Site> frames) {}
}
