package jompt.internal.model.locks;

import jdk.internal.vm.annotation.ForceInline;
import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.ThreadPart;
import jompt.internal.model.threads.ThreadRecord;
import org.jspecify.annotations.Nullable;

/** What one thread is doing with mutexes. Only that thread writes here. */
public final class Locking implements ThreadPart {
  /** The monitor that a rewritten {@code synchronized} is about to enter, or its record. */
  public @Nullable Object enteringMonitor;

  /** The atomic update that the thread has asked for and not yet got. */
  public @Nullable Exclusion requested;

  /** What the release under way has taken on, until its waiter has been woken. */
  @Nullable Blame blame;

  @Nullable Holds holds;
  @Nullable Nestings nestings;

  // Where the thread last waited for a lock, to spare a stack walk next time.
  @Nullable Series waiterSeries;
  long waiterSeriesFoundAt;

  private Locking() {}

  @Override
  public boolean isDispensable() {
    return enteringMonitor == null
        && requested == null
        && blame == null
        && holds == null
        && nestings == null;
  }

  /** Returns a thread's own. Only that thread may call it. */
  @ForceInline
  public static Locking of(ThreadRecord thread) {
    if (thread.locks instanceof Locking own) {
      return own;
    }
    Locking own = new Locking();
    thread.locks = own;
    return own;
  }
}
