package jompt.internal.model.evidence;

import java.lang.ref.WeakReference;
import jompt.ompt.ExceptionCopy;
import jompt.ompt.Pool;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/**
 * A task that has ended, and refers weakly to its function. What that has captured tells which
 * future or latch the task should have served.
 */
public final class EndedTask extends WeakReference<Object> {
  /** How a task ended. */
  public enum Ending {
    RETURNED,
    FAILED,
    DISCARDED
  }

  /** Where it was submitted. */
  public final Site site;

  public final @Nullable Pool pool;

  // Set before it is published.
  Ending ending = Ending.RETURNED;
  @Nullable ExceptionCopy failure;
  long threadId;

  public EndedTask(Object function, Site site, @Nullable Pool pool) {
    super(function);
    this.site = site;
    this.pool = pool;
  }

  /** Returns the thread that it ended on. */
  public long threadId() {
    return threadId;
  }

  public Ending ending() {
    return ending;
  }

  public @Nullable ExceptionCopy failure() {
    return failure;
  }
}
