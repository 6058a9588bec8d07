package jompt.ompt.integration;

import jompt.ompt.Experimental;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a description says. The builders make these and the agent reads them, so an
 * integration has no need to.
 *
 * @param type the class of the pool, resource or wrapper that it is about, or empty
 * @param text a path or a name, as the role has it, or empty
 */
@Experimental
public record Statement(
    Role role, String type, @Nullable Place place, @Nullable Figure figure, String text) {
  /** Each is named after the builder's method that says it. */
  public enum Role {
    POOL,
    RESOURCE,
    MACHINERY,
    WRAPPER,
    IDLES,
    WAITS,
    EVENT_LOOP,
    FAILS,
    NAMES_TASKS,
    HOUSEKEEPING,
    SUBMITS,
    RUNS,
    RUNS_DIRECTLY,
    FETCHES,
    BEGINS,
    JOINS,
    LEAVES,
    REJECTS,
    CANCELS,
    ENDS,
    LOOPS,
    OWN_TASKS,
    BORROWS_THREADS,
    TAKES,
    CHOSEN_BY,
    GIVES_BACK,
    SIZE,
    LIMIT,
    QUEUE,
    QUEUE_LENGTH,
    QUEUE_CAPACITY,
    SHUT_DOWN,
    IN_USE,
    NAMED_BY,
    NAMED_IF
  }
}
