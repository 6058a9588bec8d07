package jompt.ompt.waits;

import java.util.List;

/**
 * The answer of {@link WaitInspector#inspect}.
 *
 * @param threads the application's threads, and ended ones that a wait depends on, such as the
 *     owner of a lock
 * @param pools the pools that have workers
 * @param barriers the barriers that threads wait at
 * @param hasEveryThread false if some virtual threads could not be seen, or were too many
 * @param gaps what could not be known, as sentences
 */
public record WaitSnapshot(
    List<ThreadView> threads,
    List<PoolView> pools,
    List<BarrierView> barriers,
    boolean hasEveryThread,
    List<String> gaps) {}
