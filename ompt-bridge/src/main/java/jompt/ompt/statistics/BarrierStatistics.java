package jompt.ompt.statistics;

import java.util.List;
import java.util.Map;

/**
 * The barriers of one identity and kind. A tiered {@code Phaser} counts as its root.
 *
 * @param identity which they are
 * @param kind "cyclic_barrier" or "phaser"
 * @param phases how often they have advanced
 * @param waitTime of each wait that has ended, less the barrier's action
 * @param stragglerNanos by thread name, the waiting that built up before that party arrived
 * @param lateSites the same waiting by the line at which the late party arrived
 */
public record BarrierStatistics(
    Identity identity,
    String kind,
    long phases,
    Histogram waitTime,
    Map<String, Long> stragglerNanos,
    List<SiteShare> lateSites) {
  /** Returns the identity's label. */
  public String name() {
    return identity.label();
  }

  BarrierStatistics minus(BarrierStatistics earlier) {
    return new BarrierStatistics(
        identity,
        kind,
        Shares.minus(phases, earlier.phases),
        waitTime.minus(earlier.waitTime),
        Shares.minus(stragglerNanos, earlier.stragglerNanos),
        Shares.minus(lateSites, earlier.lateSites));
  }
}
