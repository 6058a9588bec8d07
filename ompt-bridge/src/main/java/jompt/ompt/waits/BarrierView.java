package jompt.ompt.waits;

import java.util.List;

/**
 * A barrier that threads wait at. A tiered {@code Phaser} counts as its root.
 *
 * @param barrier the barrier
 * @param phase the phase under way, or -1 if that is not known
 * @param parties how many must arrive, or -1 if that is not known
 * @param arrived how many have
 * @param waiters ids of the {@link ThreadView}s that wait there
 * @param absentees those that arrived in an earlier phase, did not deregister and have not come
 *     back, the most recent first. Empty unless the agent saw those phases.
 */
public record BarrierView(
    Awaited barrier,
    int phase,
    int parties,
    int arrived,
    List<Long> waiters,
    List<Absentee> absentees) {

  /**
   * A thread that has not come back to a barrier.
   *
   * @param threadId the JVM's id of the thread
   * @param name its name when it last arrived
   * @param lastPhase the phase in which it did
   * @param hasEnded whether it has ended since
   */
  public record Absentee(long threadId, String name, int lastPhase, boolean hasEnded) {}
}
