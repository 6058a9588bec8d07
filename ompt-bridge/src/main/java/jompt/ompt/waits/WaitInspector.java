package jompt.ompt.waits;

import java.time.Duration;
import java.util.List;

/**
 * Looks at the JVM's waits from the outside. It takes none of the application's locks, runs none of
 * its code, and its answers hold none of its objects. Do not call it from a callback.
 */
public interface WaitInspector {
  /**
   * Returns what has lasted for {@code stall}: enough to tell when to look closer. It stops no
   * thread.
   */
  Glance glance(Duration stall);

  /**
   * Returns for how long no thread of the application has used any CPU time, and no look has met
   * anything else that could change the waits. It counts from the first call that found them so, is
   * 0 if that cannot be known, and costs less than a glance.
   */
  long unchangedNanos();

  /** Returns how busy each pool is. */
  List<PoolLoad> loads();

  /**
   * Returns who waits for whom, as far as fields tell. It reads no stack and stops no thread. Once
   * no thread has been seen to move for ten seconds, the answer may be a few seconds old.
   */
  WaitSnapshot sketch();

  /**
   * Returns every wait, and the causes of those that have lasted for {@code stall}. It reads only
   * the stacks that those need, once for each wait, and within an allowance of pauses.
   */
  WaitSnapshot inspect(Duration stall);

  /** Returns every wait with its possible causes. It may pause the JVM as a thread dump does. */
  WaitSnapshot inspect();

  /** Returns every thread with its stack, as far as the memory budget goes. */
  WaitSnapshot survey();

  /** Returns the CPU time that the calling thread's latest glance or inspection took. */
  long lastCostNanos();

  /** Returns, by site, the waits so far in which a virtual thread held on to its carrier. */
  List<Pinning> pinnings();
}
