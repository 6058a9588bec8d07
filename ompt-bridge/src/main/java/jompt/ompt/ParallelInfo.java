package jompt.ompt;

import org.jspecify.annotations.Nullable;

/**
 * One level of {@code ompt_get_parallel_info}.
 *
 * @param region the region at this level; null at the outermost one
 * @param teamSize the size of its team; at the outermost level, of the thread's pool, or 1
 */
public record ParallelInfo(@Nullable Region region, int teamSize) {}
