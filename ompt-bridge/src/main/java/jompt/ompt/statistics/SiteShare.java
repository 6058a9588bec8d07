package jompt.ompt.statistics;

import java.util.List;
import jompt.ompt.Site;

/**
 * One place's part of some waiting.
 *
 * @param frames the nearest few application frames, innermost first; never empty
 * @param nanos its part
 */
public record SiteShare(List<Site> frames, long nanos) {}
