package jompt.ompt;

import org.jspecify.annotations.Nullable;

/**
 * The answer of {@code ompt_get_state}.
 *
 * @param state what the thread is doing
 * @param waitId what it waits for: present in every wait state and in {@code IDLE}, unless the
 *     state was only sampled
 */
public record StateInfo(ThreadState state, @Nullable WaitId waitId) {}
