package jompt.internal.model.evidence;

import jompt.ompt.ExceptionCopy;
import org.jspecify.annotations.Nullable;

/**
 * What became of a thread.
 *
 * @param name its name at the time
 * @param hasEnded false if it lives on, and only a task of its has failed
 * @param failure the last exception that ended it or one of its tasks
 */
public record Fate(long threadId, String name, boolean hasEnded, @Nullable ExceptionCopy failure) {}
