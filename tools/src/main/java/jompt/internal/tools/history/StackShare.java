package jompt.internal.tools.history;

import java.util.List;
import jompt.ompt.Site;
import jompt.ompt.ThreadState;

/**
 * The time that samples give to one stack.
 *
 * @param group the pool or group of the sampled threads
 * @param leaf the frames of the JDK or of a library above the application's, innermost first
 * @param frames the application's frames, innermost first
 */
public record StackShare(
    String group, ThreadState state, List<Site> leaf, List<Site> frames, long nanos) {}
