package jompt.internal.model.counters;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import jompt.ompt.Frames;
import jompt.ompt.Site;
import jompt.ompt.statistics.Identity;
import org.jspecify.annotations.Nullable;

/** One named set of counters. Every thread that touches it has its own {@link Cell} for it. */
public final class Series {
  /** What a series counts, how many cells' worth of room that takes, and how many there may be. */
  public enum Kind {
    /** A pool. Its name is its workers', or empty if that is the JDK's default. */
    POOL(Layout.GROUP_SIZE, 200),
    /** A group of threads that have no pool. */
    GROUP(Layout.GROUP_SIZE, 100),
    /** The tasks of one site, under their pool. */
    TASKS(Layout.TASKS_SIZE, 1000),
    REGION(Layout.TIMED_SIZE, 200),
    LOCK(Layout.TIMED_SIZE, 200),
    /** A monitor, by where it was first waited for. */
    MONITOR(Layout.TIMED_SIZE, 64),
    /** A barrier, whose name is its kind. */
    BARRIER(Layout.TIMED_SIZE, 100),
    /** A resource, whose name is its kind. */
    RESOURCE(Layout.TIMED_SIZE, 100),
    /** Blame on one line, under its barrier. */
    LATE_SITE(1, 200),
    /** Waiting at one site, under its lock or resource. */
    WAITER(1, 500),
    /** Blame on one site, under its lock or resource. */
    HOLDER(1, 500),
    /** Blame on one thread, under its barrier. */
    STRAGGLER(1, 500);

    final int size;
    final int cap;

    Kind(int size, int cap) {
      this.size = size;
      this.cap = cap;
    }
  }

  /** Stands in for a site, in a series that several names share. */
  public enum Shared {
    /** Those that found no room. */
    OTHER,
    /** Those that have made room. */
    EXPIRED
  }

  public final Kind kind;
  public final @Nullable Series parent;
  public final String name;

  /** A site, a list of frames, one of {@link Shared}, or empty. */
  public final Object detail;

  /** The site or the name, as text. */
  public final String label;

  /** For a pool, the submissions that are in no thread's cell. */
  public final AtomicLong otherSubmissions = new AtomicLong();

  /** For a pool, whether the application can take tasks from its queue unseen. */
  public volatile boolean exposesQueue;

  /** For tasks, whose their class is. */
  public volatile Frames.Owner owner = Frames.Owner.APPLICATION;

  final int index;

  /** Whether anyone has asked for it since the agent's thread last looked. */
  volatile boolean wanted = true;

  /** Where its counts go, once it has expired. */
  volatile @Nullable Series heir;

  /** Its public name, once someone has asked for it. */
  public volatile @Nullable Identity identity;

  /** Only the holder of the reader's lock uses it. */
  long lastAlive;

  Series(Kind kind, @Nullable Series parent, String name, Object detail, int index) {
    this.kind = kind;
    this.parent = parent;
    this.name = name;
    this.detail = detail;
    this.index = index;
    this.label =
        detail instanceof Shared shared
            ? shared.name().toLowerCase(Locale.ROOT)
            : detail instanceof Site ? detail.toString() : name;
  }

  /** Returns the series that has this one's counts: itself, unless it has expired. */
  public Series current() {
    Series next = heir;
    return next == null ? this : next;
  }

  /** Returns the frames of a waiter or a holder. */
  public List<Site> frames() {
    return detail instanceof List<?> sites
        ? sites.stream().map(Site.class::cast).toList()
        : List.of(Site.ofClass(label));
  }
}
