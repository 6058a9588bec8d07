package jompt.ompt.waits;

import java.util.List;
import java.util.Set;

/**
 * The answer of {@link WaitInspector#glance}.
 *
 * @param lasting a number for each wait, run without a wait, or standing queue that has lasted. It
 *     stays the same while that goes on. Idle workers of pools are left out.
 * @param pools the pools that have not terminated
 */
public record Glance(Set<Long> lasting, List<PoolLoad> pools) {}
