package jompt.ompt;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One submission or undeferred run, a member's part of a region, or a thread's root. */
public interface Task {
  /** Returns an id that nothing else has. */
  long id();

  /** Returns what kind of task this is. */
  Set<TaskFlag> flags();

  /** Returns the id of the task that created this one, or 0 if that is not known. */
  long creatorId();

  /**
   * Returns where the task was created. Unless call sites are rewritten, that is where a task of
   * the same class was first created.
   */
  Site site();

  /** Returns the region that the task belongs to, if that has not ended. */
  @Nullable Region region();

  /** Returns the pool that the task was submitted to, or that an undeferred task runs in. */
  @Nullable Pool pool();

  /** Returns the delay that the task was scheduled with, which is no part of its queue time. */
  long delayNanos();

  /** Returns whether this is one run of a periodic task. */
  boolean isPeriodic();

  /** Returns whether {@link Callbacks#dependences} follows this task's creation. */
  default boolean hasDependences() {
    return false;
  }
}
