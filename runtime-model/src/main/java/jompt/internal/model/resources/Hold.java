package jompt.internal.model.resources;

import java.util.List;
import jompt.internal.model.counters.Series;
import jompt.internal.model.threads.ThreadPart;
import jompt.ompt.Site;
import org.jspecify.annotations.Nullable;

/** Units of a resource that one thread has taken. It refers to neither. */
public final class Hold implements ThreadPart {
  public final long threadId;

  /** The coarse time at which they were taken. */
  public final long since;

  /** The identity hash of the unit or, where units are all alike, the id of the thread. */
  final int key;

  final int units;

  /** The counters of the line that took them, if that is known. */
  public volatile @Nullable Series site;

  Hold(long threadId, long since, int key, int units, @Nullable Series site) {
    this.threadId = threadId;
    this.since = since;
    this.key = key;
    this.units = units;
    this.site = site;
  }

  public int units() {
    return units;
  }

  /** Returns the application's frames where they were taken; none if that is not known. */
  public List<Site> frames() {
    Series known = site;
    return known == null ? List.of() : known.frames();
  }
}
