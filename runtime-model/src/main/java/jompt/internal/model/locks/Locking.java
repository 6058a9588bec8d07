package jompt.internal.model.locks;

import jompt.internal.model.counters.Series;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** What one thread is doing with mutexes. Only that thread writes here. */
public final class Locking {
  /** The monitor that a rewritten {@code synchronized} is about to enter, or its record. */
  public @Nullable Object enteringMonitor;

  /** The atomic update that the thread has asked for and not yet got. */
  public @Nullable Exclusion requested;

  /** What the release under way has taken on, until its waiter has been woken. */
  @Nullable Blame blame;

  /** Whether tools are being told of a mutex operation. */
  boolean inEvent;

  /** The site of that operation, once it is known. */
  @Nullable Site site;

  @Nullable Holds holds;
  @Nullable Nestings nestings;

  // Where the thread last waited for a lock, to spare a stack walk next time.
  @Nullable Series waiterSeries;
  long waiterSeriesFoundAt;

  /** Returns the site of the operation that tools are being told of, if it is known. */
  public @Nullable Site siteOfEvent() {
    return inEvent ? site : null;
  }

  /** Keeps a site that had to be looked for, for the operation's other events. */
  public void foundSite(Site found) {
    if (inEvent) {
      site = found;
    }
  }

  /** Forgets the event that a failed hook has left unfinished. */
  public void heal() {
    inEvent = false;
  }
}
