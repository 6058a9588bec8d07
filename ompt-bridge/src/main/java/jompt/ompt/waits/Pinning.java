package jompt.ompt.waits;

import jompt.ompt.Site;

/**
 * The waits at one site during which a virtual thread could not leave its carrier.
 *
 * @param site the nearest application frame
 * @param count how many have ended
 * @param nanos their total length
 * @param longestNanos the longest of them
 */
public record Pinning(Site site, long count, long nanos, long longestNanos) {}
