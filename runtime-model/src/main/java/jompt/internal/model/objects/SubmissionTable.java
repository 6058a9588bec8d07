package jompt.internal.model.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.counters.Drops;
import jompt.internal.model.tables.WeakEntry;
import jompt.internal.model.tables.WeakTable;
import jompt.ompt.MemoryUse;
import org.jspecify.annotations.Nullable;

/**
 * The submissions that wait to run, for tasks that have no room for their own.
 *
 * <p>One object may be queued many times, and only some of those times have a record. So an object
 * that has been queued twice over keeps its entry, which counts all its submissions and runs, and a
 * record goes to the run that has its number.
 */
public final class SubmissionTable {
  /** An entry and a task's record. */
  private static final int BYTES_PER_SUBMISSION = 240;

  private final WeakTable<Entry> entries = new WeakTable<>(1 << 14, 1 << 14);
  private final AtomicInteger repeats = new AtomicInteger();
  private final Drops drops;
  private int capacity = 1 << 14;

  public SubmissionTable(Drops drops) {
    this.drops = drops;
  }

  public void fitToBudget() {
    setCapacity((int) Math.min(1 << 20, MemoryUse.TASKS.bytes() / BYTES_PER_SUBMISSION));
  }

  public void setCapacity(int capacity) {
    this.capacity = capacity;
    entries.setCapacity(capacity);
  }

  public int capacity() {
    return capacity;
  }

  public boolean isHalfFull() {
    return entries.isHalfFull();
  }

  /** Returns whether there was room. */
  @DontInline
  public boolean add(Object task, Object submission) {
    Entry fresh = new Entry(task, new Line(new Link(submission, 0, null), null));
    Entry entry = entries.putIfAbsent(task, fresh);
    if (entry == fresh) {
      return true;
    }
    if (entry != null && !entry.repeat()) {
      entries.remove(entry);
      return add(task, submission);
    }
    long number = entry == null ? 0 : entry.submitted.getAndIncrement();
    if (entry == null || repeats.get() >= capacity) {
      drops.add(Drops.Kind.TASKS);
      return false;
    }
    repeats.incrementAndGet();
    Line line;
    do {
      line = entry.line;
    } while (!entry.replace(
        line,
        line == null
            ? new Line(new Link(submission, number, null), null)
            : new Line(line.oldest, new Link(submission, number, line.newest))));
    return true;
  }

  /** Notes a submission that has no record, if the task has an entry. */
  public void addUnrecorded(Object task) {
    Entry entry = find(task);
    if (entry != null && entry.repeat()) {
      if (!entry.hasGaps) {
        entry.hasGaps = true;
      }
      entry.submitted.incrementAndGet();
    }
  }

  /** Returns a task's oldest submission. */
  public @Nullable Object peek(Object task) {
    Entry entry = find(task);
    Line line = entry == null ? null : entry.line;
    return line == null ? null : line.oldest.submission;
  }

  /** Notes that a task leaves its queue, and returns the submission of that turn if it has one. */
  @DontInline
  public @Nullable Object take(Object task) {
    Entry entry = find(task);
    if (entry == null) {
      return null;
    }
    if (entry.close()) {
      entries.remove(entry);
      return takeUpTo(entry, 0);
    }
    // A run from before the entry was made must not count.
    if (entry.stage == Entry.CLOSED || entry.started.get() >= entry.submitted.get()) {
      return null;
    }
    long turn = entry.started.getAndIncrement();
    // Racing submitters may have queued their records out of turn.
    return takeUpTo(entry, entry.hasGaps ? turn : Long.MAX_VALUE);
  }

  /** Removes and returns the submissions of tasks that were collected without having run. */
  public List<Object> sweep() {
    List<Object> submissions = new ArrayList<>();
    for (Entry entry : entries.sweep()) {
      for (Object submission = takeUpTo(entry, Long.MAX_VALUE);
          submission != null;
          submission = takeUpTo(entry, Long.MAX_VALUE)) {
        submissions.add(submission);
      }
    }
    return submissions;
  }

  private @Nullable Entry find(Object task) {
    return entries.isEmpty() ? null : entries.find(task);
  }

  private @Nullable Object takeUpTo(Entry entry, long number) {
    for (Line line = entry.line; line != null && line.oldest.number <= number; line = entry.line) {
      if (entry.replace(line, line.withoutOldest())) {
        if (line.oldest.number > 0) {
          repeats.decrementAndGet();
        }
        return line.oldest.submission;
      }
    }
    return null;
  }

  private record Link(Object submission, long number, @Nullable Link next) {}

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
        reversed = new Link(link.submission, link.number, reversed);
      }
      return reversed == null ? null : new Line(reversed, null);
    }
  }

  private static final class Entry extends WeakEntry {
    private static final int QUEUED_ONCE = 0;
    private static final int REPEATED = 1;
    private static final int CLOSED = 2;
    private static final AtomicIntegerFieldUpdater<Entry> STAGE =
        AtomicIntegerFieldUpdater.newUpdater(Entry.class, "stage");
    private static final AtomicReferenceFieldUpdater<Entry, Line> LINE =
        AtomicReferenceFieldUpdater.newUpdater(Entry.class, Line.class, "line");

    final AtomicLong submitted = new AtomicLong(1);
    final AtomicLong started = new AtomicLong();
    volatile @Nullable Line line;
    volatile boolean hasGaps;
    private volatile int stage;

    Entry(Object task, Line line) {
      super(task);
      this.line = line;
    }

    /** Keeps the entry for as long as its task lives. Returns false if it is too late for that. */
    boolean repeat() {
      return stage == REPEATED
          || STAGE.compareAndSet(this, QUEUED_ONCE, REPEATED)
          || stage == REPEATED;
    }

    /** Returns true to the one run of a task that was queued once. */
    boolean close() {
      return stage == QUEUED_ONCE && STAGE.compareAndSet(this, QUEUED_ONCE, CLOSED);
    }

    boolean replace(@Nullable Line seen, @Nullable Line next) {
      return LINE.compareAndSet(this, seen, next);
    }
  }
}
