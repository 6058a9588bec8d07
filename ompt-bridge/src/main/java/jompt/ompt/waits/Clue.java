package jompt.ompt.waits;

import jompt.ompt.ExceptionCopy;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * A reason to think that nobody will end a wait.
 *
 * @param kind what happened
 * @param thread the name of the thread that it happened to, or empty
 * @param site where the task was submitted, if it is about a task
 * @param failure the exception, if there was one
 */
public record Clue(Kind kind, String thread, @Nullable Site site, @Nullable ExceptionCopy failure) {
  /** The kinds of clue. */
  public enum Kind {
    /** The thread that used to end such waits, or that referred to the object, has ended. */
    THREAD_ENDED,
    /** The thread that used to end such waits is now idle in its pool. */
    THREAD_IDLE,
    /** The thread that used to end such waits is now among the waiters. */
    THREAD_WAITS_TOO,
    /** A task that referred to the object threw. */
    TASK_FAILED,
    /** A task that referred to the object returned. */
    TASK_RETURNED,
    /** A task that referred to the object was dropped and never ran. */
    TASK_DISCARDED,
    /** A child process waits for its output to be read, and no thread reads it. */
    OUTPUT_UNREAD,
    /** The thread loops in a map whose links form a circle. */
    CORRUPT_MAP,
    /** The thread loops on a field that is not volatile. */
    STALE_FIELD
  }

  /** Returns a clue that needs no details. */
  public static Clue of(Kind kind) {
    return new Clue(kind, "", null, null);
  }
}
