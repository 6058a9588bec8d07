package jompt.ompt.statistics;

import java.util.Map;

/**
 * The barriers of one name and kind. A tiered {@code Phaser} counts as its root.
 *
 * @param name where they were created, or else first used
 * @param kind "cyclic_barrier" or "phaser"
 * @param phases how often they have advanced
 * @param waitTime of each wait that has ended, less the barrier's action
 * @param stragglerNanos by thread name, the waiting that built up before that party arrived
 */
public record BarrierStatistics(
    String name, String kind, long phases, Histogram waitTime, Map<String, Long> stragglerNanos) {}
