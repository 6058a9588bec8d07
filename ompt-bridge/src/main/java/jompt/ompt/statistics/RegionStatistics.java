package jompt.ompt.statistics;

/**
 * The regions of one site that have ended.
 *
 * @param site where they were opened
 * @param wallTime from begin to end
 */
public record RegionStatistics(String site, Histogram wallTime) {}
