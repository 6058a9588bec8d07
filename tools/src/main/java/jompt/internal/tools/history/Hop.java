package jompt.internal.tools.history;

import jompt.ompt.statistics.Identity;
import jompt.ompt.waits.WaitKind;

/**
 * One step of a chain of waits.
 *
 * @param who the threads that wait, or the pool whose queued tasks do
 * @param kind their kind of wait; {@code NONE} for queued tasks
 * @param object the label of the thing that they wait for, or empty
 */
public record Hop(Identity who, WaitKind kind, String object) {}
