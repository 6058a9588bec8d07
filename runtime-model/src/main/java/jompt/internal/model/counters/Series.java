package jompt.internal.model.counters;

import org.jspecify.annotations.Nullable;

/** One named set of counters. Every thread that touches it has its own {@link Cell} for it. */
public final class Series {
  /** What a series counts, how many cells' worth of room that takes, and how many there may be. */
  public enum Kind {
    /** A pool or a group of threads. */
    GROUP(Layout.GROUP_SIZE, 200),
    /** The tasks of one site, under their pool. */
    TASKS(Layout.TASKS_SIZE, 1000),
    REGION(Layout.TIMED_SIZE, 200),
    LOCK(Layout.TIMED_SIZE, 200),
    /** A barrier, whose detail is its kind. */
    BARRIER(Layout.TIMED_SIZE, 100),
    /** Waiting at one site, under its lock. */
    WAITER(1, 500),
    /** Blame on one site, under its lock. */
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

  public final Kind kind;
  public final @Nullable Series parent;
  public final String name;
  public final Object detail;
  final int index;

  /** For a group, whether any pool has had its name. */
  public volatile boolean isPool;

  private @Nullable String label;

  Series(Kind kind, @Nullable Series parent, String name, Object detail, int index) {
    this.kind = kind;
    this.parent = parent;
    this.name = name;
    this.detail = detail;
    this.index = index;
  }

  /** Returns the name, or else the detail as text. Only the holder of the reader's lock may ask. */
  public String label() {
    if (label == null) {
      label = name.isEmpty() ? detail.toString() : name;
    }
    return label;
  }
}
