package jompt.ompt.waits;

import java.util.List;

/**
 * The answer of {@link WaitInspector#inspect}.
 *
 * @param threads the application's threads, and ended ones that a wait depends on, such as the
 *     owner of a lock
 * @param pools the pools that have workers
 * @param barriers the barriers that threads wait at
 * @param resources the resources that threads wait at
 * @param jvm the state of the JVM as a whole
 * @param hasEveryThread false if some threads could not be seen, or were too many
 * @param gaps what could not be known, as sentences
 */
public record WaitSnapshot(
    List<ThreadView> threads,
    List<PoolView> pools,
    List<BarrierView> barriers,
    List<ResourceView> resources,
    Jvm jvm,
    boolean hasEveryThread,
    List<String> gaps) {
  /**
   * The JVM as a whole.
   *
   * @param nanosSinceMain for how long {@code main} is known to have ended, or -1 if it has not
   * @param handlesSignals whether the application has a shutdown hook or a signal handler
   * @param virtualProgress changes whenever a virtual thread is given a carrier
   */
  public record Jvm(long nanosSinceMain, boolean handlesSignals, long virtualProgress) {}
}
