package jompt.internal.model.counters;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what was given up to stay within bounds. */
public final class Drops {
  /** What was given up. Each is a value of the label {@code what}. */
  public enum Kind {
    /** A name beyond its cap was counted as {@code other}. */
    SERIES,
    /** The table of threads was full, so an event went unseen. */
    THREADS,
    /** The table of locks, barriers or futures was full, so an object got no lasting record. */
    OBJECTS,
    /** The table of pools was full. */
    POOLS,
    /** Too many tasks were queued, so one's creation, queue time or end at exit was lost. */
    TASKS,
    /** Too many units of one resource were out, so it is not known who took one. */
    HOLDS,
    /** The table of call sites was full, so a site is found by a stack walk. */
    CALL_SITES,
    /** An application class could not be rewritten, and runs as it is. */
    CLASSES,
    /** A nesting of locks was too deep, or one of too many at its place, to be reported. */
    LOCK_ORDERS
  }

  private final Map<Kind, AtomicLong> counts = new EnumMap<>(Kind.class);

  public Drops() {
    for (Kind kind : Kind.values()) {
      counts.put(kind, new AtomicLong());
    }
  }

  public void add(Kind kind) {
    add(kind, 1);
  }

  public void add(Kind kind, int count) {
    Objects.requireNonNull(counts.get(kind)).addAndGet(count);
  }

  public Map<String, Long> read() {
    Map<String, Long> byName = new LinkedHashMap<>();
    for (Map.Entry<Kind, AtomicLong> entry : counts.entrySet()) {
      byName.put(entry.getKey().name().toLowerCase(Locale.ROOT), entry.getValue().get());
    }
    return byName;
  }
}
