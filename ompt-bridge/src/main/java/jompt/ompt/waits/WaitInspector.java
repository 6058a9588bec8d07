package jompt.ompt.waits;

import java.util.List;

/**
 * Looks at the JVM's waits from the outside. It takes none of the application's locks, and its
 * answers hold none of the application's objects. Do not call it from a callback.
 */
public interface WaitInspector {
  /**
   * Returns what can be seen without stopping a thread: enough to tell when to {@link #inspect}.
   */
  Glance glance();

  /** Returns every wait with its possible causes. It costs about as much as a thread dump. */
  WaitSnapshot inspect();

/** Returns who waits for whom, as far as fields tell. It reads no stack and stops no thread. */
WaitSnapshot sketch();

/** Like {@link #inspect}, but with the stack of every thread that fits the memory budget. */
WaitSnapshot survey();


  /** Returns, by site, the waits so far in which a virtual thread held on to its carrier. */
  List<Pinning> pinnings();
}
