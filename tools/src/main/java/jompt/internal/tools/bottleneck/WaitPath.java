package jompt.internal.tools.bottleneck;

import java.util.List;
import java.util.stream.Stream;
import jompt.internal.tools.history.Hop;
import jompt.ompt.ThreadSnapshot;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread's wait leads.
 *
 * @param end the thread that it ends at; null if the last hop is to something that is changing
 *     hands
 */
record WaitPath(List<Hop> hops, @Nullable ThreadSnapshot end) {
  static final int MAX_HOPS = 8;

  /** A wait that could not be followed. */
  static final WaitPath LOST = new WaitPath(List.of(), null);

  /** Returns the path of a waiter whose one hop leads to the start of this one. */
  WaitPath after(Hop hop) {
    // Threads that line up behind each other are one step.
    boolean addsNothing =
        equals(LOST) || hops.size() == MAX_HOPS || (!hops.isEmpty() && hops.get(0).equals(hop));
    return addsNothing
        ? this
        : new WaitPath(Stream.concat(Stream.of(hop), hops.stream()).toList(), end);
  }
}
