package jompt.internal.model.tasks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.tables.WeakEntry;
import jompt.internal.model.tables.WeakTable;
import org.jspecify.annotations.Nullable;

/**
 * The submissions that wait to run, for tasks that have no room for their own. One object may be
 * queued many times, and its runs take its submissions oldest first.
 */
public final class SubmissionTable {
  private final WeakTable<Entry> entries = new WeakTable<>(1 << 14, 1 << 14);
  private final AtomicInteger repeats = new AtomicInteger();
  private final Drops drops;
  private int capacity = 1 << 14;

  public SubmissionTable(Drops drops) {
    this.drops = drops;
  }

  public void setCapacity(int capacity) {
    this.capacity = capacity;
    entries.setCapacity(capacity);
  }

  int capacity() {
    return capacity;
  }

  /** Returns whether there was room. */
  public boolean add(Object task, Object submission) {
    while (true) {
      Entry fresh = new Entry(task, new Line(new Link(submission, null), null));
      Entry entry = entries.putIfAbsent(task, fresh);
      if (entry == fresh) {
        return true;
      }
      if (entry == null || repeats.get() >= capacity) {
        drops.add(Drops.Kind.TASKS);
        return false;
      }
      Line line = entry.line;
      if (line == null) {
        entries.remove(entry);
      } else if (entry.replace(line, new Line(line.oldest, new Link(submission, line.newest)))) {
        repeats.incrementAndGet();
        return true;
      }
    }
  }

  /** Returns a task's oldest submission. */
  public @Nullable Object peek(Object task) {
    Entry entry = entries.isEmpty() ? null : entries.find(task);
    Line line = entry == null ? null : entry.line;
    return line == null ? null : line.oldest.submission;
  }

  /** Removes and returns a task's oldest submission. */
  public @Nullable Object take(Object task) {
    Entry entry = entries.isEmpty() ? null : entries.find(task);
    return entry == null ? null : take(entry);
  }

  /** Removes and returns the submissions of tasks that were collected without having run. */
  public List<Object> sweep() {
    List<Object> submissions = new ArrayList<>();
    for (Entry entry : entries.sweep()) {
      for (Object submission = take(entry); submission != null; submission = take(entry)) {
        submissions.add(submission);
      }
    }
    return submissions;
  }

  private @Nullable Object take(Entry entry) {
    for (Line line = entry.line; line != null; line = entry.line) {
      Line rest = line.withoutOldest();
      if (entry.replace(line, rest)) {
        if (rest == null) {
          entries.remove(entry);
        } else {
          repeats.decrementAndGet();
        }
        return line.oldest.submission;
      }
    }
    return null;
  }

  private record Link(Object submission, @Nullable Link next) {}

  /**
   * A queue that never changes, made of two lists: from the oldest on, and from the newest back.
   */
  private record Line(Link oldest, @Nullable Link newest) {
    @Nullable Line withoutOldest() {
      if (oldest.next != null) {
        return new Line(oldest.next, newest);
      }
      Link reversed = null;
      for (Link link = newest; link != null; link = link.next) {
        reversed = new Link(link.submission, reversed);
      }
      return reversed == null ? null : new Line(reversed, null);
    }
  }

  /** An entry whose line has become null is never used again. */
  private static final class Entry extends WeakEntry {
    private static final AtomicReferenceFieldUpdater<Entry, Line> LINE =
        AtomicReferenceFieldUpdater.newUpdater(Entry.class, Line.class, "line");

    volatile @Nullable Line line;

    Entry(Object task, Line line) {
      super(task);
      this.line = line;
    }

    boolean replace(Line seen, @Nullable Line next) {
      return LINE.compareAndSet(this, seen, next);
    }
  }
}
