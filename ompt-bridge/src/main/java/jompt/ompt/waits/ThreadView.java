package jompt.ompt.waits;

import java.util.List;
import java.util.Set;
import jompt.ompt.Site;

/**
 * One thread in a {@link WaitSnapshot}.
 *
 * @param id the JVM's id of the thread
 * @param name its name
 * @param frames its frames outside the JDK, from the application's own on outwards
 * @param waiting what it waits for
 * @param traits what else is known of it
 * @param stack its innermost frames, or none if its stack was not read
 * @param alike how many further threads wait for the same thing and are not in the snapshot
 */
public record ThreadView(
    long id,
    String name,
    List<Site> frames,
    WaitView waiting,
    Set<Trait> traits,
    List<StackTraceElement> stack,
    int alike) {
  /** What a thread is or does, besides its wait. */
  public enum Trait {
    /** It is a virtual thread. */
    VIRTUAL,
    /** It is a virtual thread that waits without giving up its carrier. */
    PINNED,
    /** The JVM does not exit while it lives. */
    KEEPS_JVM_ALIVE,
    /** It is an event loop's thread. */
    EVENT_LOOP,
    /** It has begun the JVM's shutdown, and runs the hooks or waits to. */
    EXITING,
    /** It is idle, but a timer or the network may give it work. */
    MAY_GET_WORK,
    /** It waits for a connection. */
    ACCEPTS,
    /** It runs, and was below the same call of the application's in every sample. */
    IN_ONE_CALL,
    /** It runs, and was in the same method in every sample, without allocating. */
    IN_TIGHT_LOOP
  }

  /** Creates the view of a thread of which only the wait is known. */
  public ThreadView(long id, String name, WaitView waiting) {
    this(id, name, List.of(), waiting, Set.of(), List.of(), 0);
  }

  /** Returns whether it has a trait. */
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Returns whether it is a virtual thread that waits without giving up its carrier. */
  public boolean isPinned() {
    return is(Trait.PINNED);
  }
}
