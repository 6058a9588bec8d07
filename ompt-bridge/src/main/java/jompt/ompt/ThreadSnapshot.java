package jompt.ompt;

import org.jspecify.annotations.Nullable;

/**
 * One thread at one moment.
 *
 * @param thread the thread
 * @param state what it is doing
 * @param waitId what it waits for, as in {@link StateInfo}
 * @param nanosInState for how long it has done so, as far as the clock was read
 */
public record ThreadSnapshot(
    OmptThread thread, ThreadState state, @Nullable WaitId waitId, long nanosInState) {}
