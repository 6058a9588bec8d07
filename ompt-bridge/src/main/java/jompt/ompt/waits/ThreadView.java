package jompt.ompt.waits;

import java.util.List;
import jompt.ompt.Site;

/**
 * One thread in a {@link WaitSnapshot}.
 *
 * @param id the JVM's id of the thread
 * @param name its name
 * @param frames its nearest application frames, innermost first
 * @param waiting what it waits for
 * @param isPinned whether it is a virtual thread that waits without giving up its carrier
 */
public record ThreadView(
    long id, String name, List<Site> frames, WaitView waiting, boolean isPinned) {}
