package jompt.internal.model.counters;

import java.util.ArrayList;
import java.util.List;
import jompt.ompt.ThreadState;
import jompt.ompt.statistics.Histogram;

/** Where each figure lies in a {@link Cell}. A histogram is its sum, followed by its buckets. */
@SuppressWarnings("EnumOrdinal") // Cells are arrays, and never leave the process.
public final class Layout {
  private static final long[] BOUNDS = new long[Histogram.BOUNDS_NANOS.size()];

  static {
    for (int i = 0; i < BOUNDS.length; i++) {
      BOUNDS[i] = Histogram.BOUNDS_NANOS.get(i);
    }
  }

  /** Spelled out so that the compiler folds the offsets below; a test keeps it in step. */
  static final int HISTOGRAM_SIZE = 17;

  static final int FIRST_BUCKET = 1;

  /**
   * A cache line that stays empty at each end, so that no other thread's memory is beside a
   * counter.
   */
  private static final int MARGIN = 8;

  // A group.
  public static final int SUBMITTED = MARGIN;
  public static final int STEALS = MARGIN + 1;
  private static final int STATES = MARGIN + 2;
  static final int GROUP_SIZE = STATES + ThreadState.values().length + MARGIN;

  // Tasks.
  public static final int COMPLETED = MARGIN;
  public static final int FAILED = MARGIN + 1;
  public static final int CANCELLED = MARGIN + 2;
  public static final int REJECTED = MARGIN + 3;
  public static final int QUEUE_TIME = MARGIN + 4;
  public static final int RUN_TIME = QUEUE_TIME + HISTOGRAM_SIZE;
  static final int TASKS_SIZE = RUN_TIME + HISTOGRAM_SIZE + MARGIN;

  // A region, a lock or a barrier.
  public static final int PHASES = MARGIN;
  public static final int TIME = MARGIN + 1;
  static final int TIMED_SIZE = TIME + HISTOGRAM_SIZE + MARGIN;

  // A share of some waiting.
  public static final int NANOS = 0;

  private Layout() {}

  /** Returns where a group keeps the time spent in a state. */
  public static int timeIn(ThreadState state) {
    return STATES + state.ordinal();
  }

  /** Returns a duration's bucket, counted from the histogram's start. */
  static int bucketOf(long nanos) {
    int bucket = 0;
    while (bucket < BOUNDS.length && nanos > BOUNDS[bucket]) {
      bucket++;
    }
    return FIRST_BUCKET + bucket;
  }

  /** Reads the histogram that starts at {@code start}. */
  public static Histogram histogram(long[] counts, int start) {
    List<Long> buckets = new ArrayList<>();
    for (int i = FIRST_BUCKET; i < HISTOGRAM_SIZE; i++) {
      buckets.add(counts[start + i]);
    }
    return new Histogram(List.copyOf(buckets), counts[start]);
  }

  /** Returns how many durations a histogram has. */
  public static long countOf(long[] counts, int start) {
    long count = 0;
    for (int i = FIRST_BUCKET; i < HISTOGRAM_SIZE; i++) {
      count += counts[start + i];
    }
    return count;
  }

  /** Returns how many tasks of a series have ended, in whatever way. */
  public static long finishedOf(long[] tasks) {
    return tasks[COMPLETED] + tasks[FAILED] + tasks[CANCELLED] + tasks[REJECTED];
  }
}
